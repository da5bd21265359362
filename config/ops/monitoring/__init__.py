"""What operators watch: probes, metrics and logs."""
