"""What the counts say: totals, trends and summaries."""
