"""Read-only facts about IR: sizes, index expressions and dataflow."""
