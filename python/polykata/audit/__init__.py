"""`audit`: do the tests catch wrong answers?"""
