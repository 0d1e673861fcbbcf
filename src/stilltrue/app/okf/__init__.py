"""What `stilltrue okf` does. Each write is first a `Plan`, which can be shown or applied."""
