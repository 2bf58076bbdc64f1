"""Every legal hive: rating them, sifting them, charting them and planning a run."""
