import webbrowser
from concurrent.futures import ThreadPoolExecutor
from queue import Queue

from playwright.sync_api import expect

from agent.demo.runner import Demo, demo_settings
from agent.demo.script import SCRIPT_FILE, Script
from agent.settings import Settings
from tests.serving import WAIT_SECONDS
from tests.web.stand_ins import MODELS


def test_the_demo_waits_for_the_stage_glosses_the_people_and_ends(browser, tmp_path, monkeypatch):
    opened = Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    with ThreadPoolExecutor(1) as thread, browser.new_context(locale="en") as context:
        stage = context.new_page()
        running = thread.submit(Demo(demo_settings(Settings(), 50, tmp_path), 50).run, True, MODELS)
        stage.goto(opened.get(timeout=WAIT_SECONDS))
        expect(stage.locator("#status")).to_contain_text("The demo is over")
        running.result()
        last = Script.load(SCRIPT_FILE).scenes[-1].talk[-1]
        expect(stage.locator("#words")).to_have_text(last.text)
        expect(stage.locator("#gloss")).to_have_text(last.gloss)
