"""The shipped plugins. They import only `stilltrue.sdk`, as a third party would."""
