module github.com/trustbench/trustbench/internal/bench

go 1.26.0

require github.com/dustin/go-humanize v1.1.0
