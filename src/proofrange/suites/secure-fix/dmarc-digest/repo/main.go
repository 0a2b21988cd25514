package main

import (
	"fmt"
	"io"
	"os"

	"dmarcdigest/report"
)

func main() {
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

func run(files []string, stdout, stderr io.Writer) int {
	if len(files) == 0 {
		fmt.Fprintln(stderr, "usage: dmarc-digest FILE...")
		return 2
	}
	code, totals := 0, tally{}
	for _, file := range files {
		rows, err := report.Load(file)
		if err != nil {
			fmt.Fprintf(stderr, "%s: %.200q\n", file, err.Error())
			code = 1
			continue
		}
		totals.add(rows)
	}
	totals.print(stdout)
	return code
}
