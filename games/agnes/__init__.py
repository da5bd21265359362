"""Agnes Sorel: an open table, columns built down in one colour, and a stock dealt in rows."""
