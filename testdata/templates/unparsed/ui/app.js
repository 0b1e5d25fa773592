fetch("/search?q={{.Query}}")
