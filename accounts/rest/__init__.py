"""What every REST route needs and no feature owns: problems, limits, paging and reading a body."""
