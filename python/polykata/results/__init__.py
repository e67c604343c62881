"""The records that the commands produce. Reports are drawn from them, and they are the JSON."""
