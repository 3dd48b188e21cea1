package check

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"hzsh/runtime/survey"
	"hzsh/runtime/uses"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
)

// A checker is one run.
type checker struct {
	ctx       context.Context
	request   Request
	workspace *workspace.Workspace
	registry  *datapack.Registry
	graph     *uses.Graph

	files    map[string]*datapack.File // by name
	authored map[*datapack.File]bool   // neither the game's own nor a copy of it
	faulty   map[*datapack.File]bool   // it does not decode
	gameUses *uses.Graph               // of the game's data alone, once it is needed

	heardMu sync.Mutex
	heard   codec.Problems // the decoder's warnings

	lost      []loss
	findings  []Finding
	tagLosses map[*datapack.File]tagLoss

	// What the report covers, and what it does not.
	read          map[string]bool // files and overlays, by name
	filesRead     int
	partlyRead    map[*datapack.File]bool     // it has a type that is a mod's
	otherVersions map[*datapack.Pack][]string // the files in folders that only another version reads
	gaps          []Gap
}

// newChecker loads the packs, and makes ready to check them.
func newChecker(ctx context.Context, r Request) (*checker, error) {
	c, err := loadPacks(ctx, r)
	if err != nil {
		return nil, err
	}
	c.index()
	return c, nil
}

// loadPacks returns a checker that can say which files it would read. It needs index to check them.
func loadPacks(ctx context.Context, r Request) (*checker, error) {
	c := &checker{
		ctx:           ctx,
		request:       r,
		files:         map[string]*datapack.File{},
		authored:      map[*datapack.File]bool{},
		read:          map[string]bool{},
		otherVersions: map[*datapack.Pack][]string{},
		partlyRead:    map[*datapack.File]bool{},
		tagLosses:     map[*datapack.File]tagLoss{},
		faulty:        map[*datapack.File]bool{},
	}
	data := r.Data
	data.Warn = c.hear
	data.Budget = cmp.Or(data.Budget, trialBudget)
	c.workspace = workspace.New(data)
	registry, err := c.workspace.Registry()
	if err != nil {
		return nil, err
	}
	c.registry = registry
	return c, nil
}

// index works out what uses each file, and which files the authors wrote.
func (c *checker) index() {
	c.graph = uses.New(c.registry)
	for _, pack := range c.registry.Packs() {
		for _, file := range pack.Files() {
			c.files[file.Name()] = file
			c.authored[file] = !pack.Vanilla && !c.isCopy(file)
		}
	}
}

// hear keeps the warnings that are about a place in a file. The others repeat
// what a check reports at its cause.
func (c *checker) hear(warning error) {
	if p, ok := warning.(*codec.Problem); ok && p.Place.Known() {
		c.heardMu.Lock()
		defer c.heardMu.Unlock()
		c.heard = append(c.heard, p)
	}
}

// gameFile returns the game's own version of a file, or nil.
func (c *checker) gameFile(file *datapack.File) *datapack.File {
	if first := c.registry.Versions(file.Registry, file.ID)[0]; first.Pack.Vanilla {
		return first
	}
	return nil
}

func (c *checker) isCopy(file *datapack.File) bool {
	original := c.gameFile(file)
	return original != nil && sameContent(original, file)
}

func sameContent(a, b *datapack.File) bool {
	if a.Registry == datapack.Templates {
		x, _ := a.Bytes()
		y, _ := b.Bytes()
		return slices.Equal(x, y)
	}
	x, errX := a.Tree()
	y, errY := b.Tree()
	return errX == nil && errY == nil && jsontree.Equal(x, y)
}

// packs returns the packs that were asked about: all but the game's data, unless
// there is only that.
func (c *checker) packs() []*datapack.Pack {
	packs := c.registry.Packs()
	if len(packs) > 1 && packs[0].Vanilla {
		return packs[1:]
	}
	return packs
}

// isAuthored reports whether a place is in a file that a pack's author wrote or changed.
func (c *checker) isAuthored(place jsontree.Place) bool { return c.authored[c.files[place.File()]] }

// at starts a finding about a place in one of the packs' files.
func (c *checker) at(place jsontree.Place, severity Severity, code codec.Code, message, fix string) Finding {
	f := Finding{Severity: severity, Code: code, Message: message, Fix: fix,
		File: place.File(), Path: place.Path(), place: place}
	f.Line, f.Column = place.LineColumn()
	if file := c.files[f.File]; file != nil {
		f.Resource = resourceOf(file).String()
		f.pack = file.Pack
	}
	return f
}

// findingOf starts a finding that passes on a problem.
func (c *checker) findingOf(p *codec.Problem, severity Severity) Finding {
	return c.at(p.Place, severity, p.Code, p.Message, p.Fix)
}

// about starts a finding about a whole file.
func about(file *datapack.File, severity Severity, code codec.Code, message, fix string) Finding {
	return Finding{Severity: severity, Code: code, Message: message, Fix: fix,
		Resource: resourceOf(file).String(), File: file.Name(), Line: 1, Column: 1, pack: file.Pack}
}

func resourceOf(file *datapack.File) uses.Resource {
	return uses.Resource{Registry: file.Registry, ID: file.ID}
}

func (c *checker) add(findings ...Finding) { c.findings = append(c.findings, findings...) }

// addEach runs the jobs side by side, and adds their findings in the jobs' order.
func (c *checker) addEach(jobs []func() []Finding) {
	run := func(_ context.Context, job func() []Finding) []Finding { return job() }
	pace := survey.Pace{Jobs: c.request.Jobs, Progress: c.request.Progress}
	var done int64
	for findings := range survey.InOrder(c.ctx, pace.Jobs, slices.Values(jobs), run) {
		c.add(findings...)
		done++
		pace.Report(done, int64(len(jobs)))
	}
}

// gameReaches reports whether the game uses a resource when no pack is loaded.
func (c *checker) gameReaches(r uses.Resource) bool {
	if c.gameUses == nil {
		gameAlone := workspace.Options{Host: c.request.Data.Host, Vanilla: c.request.Data.Vanilla}
		registry, err := workspace.New(gameAlone).Registry()
		if err != nil {
			return false
		}
		c.gameUses = uses.New(registry)
	}
	return c.gameUses.Reached(r)
}
