package main

import (
	"fmt"
	"regexp"
	"slices"

	"hzsh/lang/notation"
	"hzsh/runtime/why"
)

type whyCmd struct {
	Pos string `arg:"" name:"X,Y,Z" help:"The block. Without --world, it is in the game's own terrain for --seed."`
	worldFlags
	jobsFlag
	formatFlag
	jsonOutput[why.Report]
}

// negativePos starts as a position does whose x is below 0. No flag looks like it.
var negativePos = regexp.MustCompile(`^-\d+\s*,`)

// withPosLast moves such a position of hzsh why behind "--", or it would be read as short flags.
func withPosLast(args []string) []string {
	i := slices.IndexFunc(args, negativePos.MatchString)
	if i < 0 || args[0] != "why" || slices.Contains(args, "--") {
		return args
	}
	return slices.Concat(args[:i], args[i+1:], []string{"--", args[i]})
}

func (c *whyCmd) request(a *app) (why.Request, error) {
	pos, err := notation.ParsePos(c.Pos)
	if err != nil {
		return why.Request{}, err
	}
	where, err := c.where(a)
	return why.Request{Pos: pos, Workspace: where.Workspace, Spec: where.Spec}, err
}

func (c *whyCmd) Run(a *app) error {
	r, err := c.request(a)
	if err != nil {
		return err
	}
	pace, clearBar := c.pace(a, "tries")
	report, err := r.Run(a.ctx, pace)
	clearBar()
	if err != nil {
		return err
	}
	if c.wantsJSON() {
		return c.writeJSON(a.stdout, *report)
	}
	fmt.Fprint(a.stdout, report.Render(a.screen()))
	return nil
}
