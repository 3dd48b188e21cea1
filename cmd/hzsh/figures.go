package main

import (
	"cmp"
	"fmt"
	"io"

	"hzsh/runtime/console"
	"hzsh/runtime/output"
)

// figures are the report of stats or of count.
type figures interface {
	Render(console.Screen) string
	WriteCSV(io.Writer) error
	WritePNG(io.Writer) error
}

type figuresFlags struct {
	formatFlag
	Out string `placeholder:"FILE" help:"Also write a file, by its extension: .csv (counts by height), .json or .png (the charts)."`
}

func (f figuresFlags) target(a *app) (output.Target, error) {
	return a.produceOut(f.Out, ".csv", ".json", ".png")
}

// deliver prints a report and writes its file. It then fails if something stopped the work.
func (f figuresFlags) deliver(a *app, to output.Target, report figures, writeJSON func(io.Writer) error, stopped error) (err error) {
	if !f.wantsJSON() {
		fmt.Fprint(a.stdout, report.Render(a.screen()))
	} else if err := writeJSON(a.stdout); err != nil {
		return err
	}
	if f.Out != "" {
		writers := map[string]func(io.Writer) error{".csv": report.WriteCSV, ".json": writeJSON, ".png": report.WritePNG}
		err = to.Write(writers[to.Extension()])
	}
	if err = cmp.Or(err, stopped); err != nil {
		return failure{err}
	}
	return nil
}
