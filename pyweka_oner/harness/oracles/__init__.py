"""Where Weka's answers come from: a live Weka, or a recording of one."""
