"""`check`: do the answers in all languages give identical verdicts?"""
