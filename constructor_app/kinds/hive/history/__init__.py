"""The hives that have run before: archives, the setter's library, and what they teach."""
