"""What outlives a process: runs and dismissals."""
