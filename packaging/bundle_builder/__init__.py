"""The parts of cellwright.spec."""
