"""A bundle as a picture: one offline HTML page, or Mermaid."""
