package main

import (
	"regexp"
	"slices"
	"strings"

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
	if len(args) == 0 || args[0] != "why" || slices.Contains(args, "--") {
		return args
	}
	args = withPosJoined(args)
	i := slices.IndexFunc(args, negativePos.MatchString)
	if i < 0 {
		return args
	}
	return slices.Concat(args[:i], args[i+1:], []string{"--", args[i]})
}

var spacedPos = regexp.MustCompile(`^(-?\d+),? (-?\d+),? (-?\d+)$`)

// withPosJoined makes one word of a position that was copied from the game, as "1 2 3" or "1, 2, 3".
// It looks from the end, since a flag's number may stand before the three.
func withPosJoined(args []string) []string {
	for i := len(args) - 3; i > 0; i-- {
		if match := spacedPos.FindStringSubmatch(strings.Join(args[i:i+3], " ")); match != nil {
			return slices.Concat(args[:i], []string{strings.Join(match[1:], ",")}, args[i+3:])
		}
	}
	return args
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
	return c.print(a, c.formatFlag, *report, report.Render)
}
