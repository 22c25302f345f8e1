"""Programs that owe nothing to fusec, each with the results that another compiler gives."""
