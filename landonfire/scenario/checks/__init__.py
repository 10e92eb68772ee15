"""Find the faults of a scenario that checking each value alone cannot show."""
