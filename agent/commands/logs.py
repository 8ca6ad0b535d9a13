def report() -> None:
    pass


def replay() -> None:
    pass


def forget() -> None:
    pass
