"""The hive editor and its painters."""
