"""Japanese words, sentences and grammar, on UniDic's features."""
