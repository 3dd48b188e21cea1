// Package check is the operation behind hzsh check and packs.check. It finds what
// is wrong with a stack of data packs: what the game would refuse or crash on, and
// what it would accept although the author very likely meant something else.
//
// A check has three kinds of step. First each file is decoded, and the decoder's
// problems become findings. Then the files are held against each other, for what
// is shadowed, unused or in an order cycle. Last, each outermost placed feature is
// examined: package lint follows its positions, and the few questions that need
// blocks are answered by trial runs. Those have fixed seeds, and limits that count
// work, so a report is the same on any machine.
//
// A finding is put at a place that a pack's author wrote. What the game's own files
// alone lead to is no fault of theirs.
package check

import (
	"context"
	"errors"
	"slices"

	"hzsh/runtime/request"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
)

// A Request asks for some packs to be checked.
type Request struct {
	// Data names the packs. With none, the game's own data is checked. Its Warn
	// is not called: warnings become findings.
	Data workspace.Options
	// World is the terrain of trial runs. By default each feature gets one that suits it.
	World worldspec.Spec
	// Ignore silences findings, each by CODE or CODE=RESOURCE. A * in the
	// resource stands for any text.
	Ignore []string
	// Jobs bounds the trials that run at once; 0 means one for each core.
	Jobs int
	// Progress, unless nil, hears how many of the features have been examined.
	Progress func(done, total int64)
}

// trialBudget is the work that one trial run may do, unless the request says otherwise.
const trialBudget = 1 << 24

// Command returns the command that makes the same request, or "" if none can.
func (r Request) Command() string {
	c := request.NewCommand("hzsh", "check")
	c.Data(r.Data, "")
	r.World.AddTo(c)
	c.Text("ignore", r.Ignore...)
	return c.String()
}

// Run checks the packs. It fails only if they cannot be opened, if the request is
// bad, or if ctx ends.
func (r Request) Run(ctx context.Context) (Report, error) {
	silences, err := parseSilences(r.Ignore)
	if err != nil {
		return Report{}, err
	}
	c, err := newChecker(ctx, r)
	if err != nil {
		return Report{}, err
	}
	if len(c.registry.Packs()) == 0 {
		return Report{}, errors.New("got no pack and no game data, want something to check")
	}
	if r.World.HasTerrain() {
		if _, err := r.World.Build(c.workspace); err != nil {
			return Report{}, err
		}
	}
	if err := c.checkLoading(); err != nil {
		return Report{}, err
	}
	c.checkShadowing()
	c.checkUse()
	c.checkOrder()
	c.checkFeatures()
	c.checkCoverage()
	return c.makeReport(append(silences, c.packSilences()...)), context.Cause(ctx)
}

// checkLoading reads every file, in each version that the packs are for.
func (c *checker) checkLoading() error {
	c.noteRead()
	if err := c.checkPackaging(); err != nil {
		return err
	}
	c.checkFiles()
	c.checkDuplicateKeys()
	c.checkMods()
	c.checkWorld()
	return c.checkOlderVersions()
}

// LoadErrors returns only the errors that keep the game from loading the packs, or from
// starting a world. It runs no feature, and silences nothing.
func (r Request) LoadErrors(ctx context.Context) ([]Finding, error) {
	c, err := newChecker(ctx, r)
	if err != nil {
		return nil, err
	}
	if err := c.checkLoading(); err != nil {
		return nil, err
	}
	c.checkOrder()
	return slices.DeleteFunc(c.makeReport(nil).Findings, func(f Finding) bool { return f.Severity != Error }), context.Cause(ctx)
}
