package main

import (
	"cmp"

	"hzsh/runtime/diff"
)

type diffCmd struct {
	Old string `arg:"" help:"The pack as it was, on top of any --pack; none for the game without it."`
	New string `arg:"" help:"The pack as it is."`
	worldFlags
	aloneFlag
	asSavedFlag
	chunksFlag
	jobsFlag
	formatFlag
	jsonOutput[diff.Report]
}

func (c *diffCmd) request(a *app) (diff.Request, error) {
	where, err := c.where(a)
	if err != nil {
		return diff.Request{}, err
	}
	r := diff.Request{Data: where.Workspace.Options(), Old: c.Old, New: c.New, Spec: where.Spec, Alone: c.Alone, AsSaved: c.AsSaved}
	r.Chunks, err = c.chunks()
	return r, err
}

func (c *diffCmd) Run(a *app) error {
	r, err := c.request(a)
	if err != nil {
		return err
	}
	pace, clearBar := c.pace(a, "percent")
	report, stopped := r.Run(a.ctx, pace)
	clearBar()
	if report == nil {
		return stopped
	}
	if stopped == nil && report.AnyBroken() {
		stopped = errReported
	}
	return cmp.Or(c.print(a, c.formatFlag, *report, report.Render), stopped)
}
