"""How far a score would move on other rows like these: intervals and paired tests."""
