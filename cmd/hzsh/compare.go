package main

import (
	"cmp"
	"fmt"

	"hzsh/runtime/trace"
	"hzsh/worldgen/hostfs"
)

type compareCmd struct {
	A string `arg:"" help:"A trace in JSON Lines, as 'hzsh place --out FILE.jsonl' writes."`
	B string `arg:"" help:"Another. Either may hold only some kinds of event, such as draws."`
	formatFlag
	jsonOutput[trace.Comparison]
}

func (c *compareCmd) Run(a *app) error {
	first, badFirst := trace.Load(hostfs.Disk, c.A)
	second, badSecond := trace.Load(hostfs.Disk, c.B)
	if err := cmp.Or(badFirst, badSecond); err != nil {
		return err
	}
	result, err := trace.Compare(first, second)
	if err != nil {
		return err
	}
	if c.wantsJSON() {
		err = c.writeJSON(a.stdout, result)
	} else {
		fmt.Fprint(a.stdout, result.Render(a.screen(), c.A, c.B))
	}
	if err == nil && !result.Same {
		return errReported
	}
	return err
}
