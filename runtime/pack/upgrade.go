package pack

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"hzsh/runtime/check"
	"hzsh/runtime/output"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/datapack"
)

// An UpgradeRequest asks for a pack to be converted into a new folder.
type UpgradeRequest struct {
	Data workspace.Options // the game's data, and the packs that it builds on
	Pack string
	To   Versions // by default, the latest
	Out  output.Target
}

// Run converts the pack, and then loads the result as the game would. A file that the
// versions cannot express is left out, and listed in the report as refused.
// After an error in converting, nothing has been written.
func (r UpgradeRequest) Run(ctx context.Context) (UpgradeReport, error) {
	if err := r.warnOfPackaging(); err != nil {
		return UpgradeReport{}, err
	}
	to := cmp.Or(r.To, current)
	data := r.Data
	data.Packs = append(slices.Clone(r.Data.Packs), r.Pack)
	data.Warn = nil // what there is to say of the pack's files goes into the report
	converted, err := convertTop(ctx, data, to)
	if err != nil {
		return UpgradeReport{}, err
	}
	report := converted.report
	report.Out = r.Out.Path
	if err := r.Out.WriteFolder(func(add func(string, []byte) error) error { return converted.write(ctx, add) }); err != nil {
		return report, err
	}
	data.Packs[len(data.Packs)-1] = r.Out.Path
	data.Format = 0
	report.LoadErrors, err = loadErrors(ctx, gameFor(workspace.New(data), to.Last.Format).Options(), r.Out.Path)
	return report, err
}

// warnOfPackaging opens the pack alone, to pass on what is said of it as a whole.
func (r UpgradeRequest) warnOfPackaging() error {
	packs, err := packsAt(r.Pack, r.Data)
	if err != nil {
		return err
	}
	if len(packs) != 1 {
		return fmt.Errorf("%s: got a save with %d packs, want one pack", r.Pack, len(packs))
	}
	for _, problem := range slices.Concat(packs[0].Errors, packs[0].Warnings) {
		if r.Data.Warn != nil {
			r.Data.Warn(problem)
		}
	}
	return nil
}

// loadErrors returns the reasons, in the files of the named pack, why the game would not load some packs.
func loadErrors(ctx context.Context, data workspace.Options, name string) ([]Item, error) {
	findings, err := check.Request{Data: data}.LoadErrors(ctx)
	items := []Item{}
	for _, f := range findings {
		if within(f.File, name) {
			items = append(items, Item{f.Resource, f.File, f.Line, f.Column, f.Message, f.Fix})
		}
	}
	return items, err
}

// A convertedPack is a pack for other versions, before any of it is written.
type convertedPack struct {
	old    *datapack.Pack
	files  map[string]editionFile // by path, pack.mcmeta among them
	report UpgradeReport
}

// convertTop converts the topmost of some packs.
func convertTop(ctx context.Context, data workspace.Options, to Versions) (*convertedPack, error) {
	source, err := openSource(data, to)
	if err != nil {
		return nil, err
	}
	c := &convertedPack{old: source.pack, report: newUpgradeReport(source.pack, to)}
	var plans []*upgradePlan
	var editions []edition
	for _, format := range to.formats() {
		p, err := source.plan(format, &c.report)
		if err = cmp.Or(err, context.Cause(ctx)); err != nil {
			return nil, err
		}
		plans = append(plans, p)
		editions = append(editions, p.edition)
	}
	var overlays []overlay
	c.files, overlays = layOut(editions)
	c.upgradeMeta(to, plans, source.conditional, overlays)
	c.upgradeManifests(to.Last)
	if err := c.listDropped(plans); err != nil {
		return nil, err
	}
	c.tally(to)
	c.report.removeRepeats()
	return c, nil
}

func (c *convertedPack) write(ctx context.Context, add func(name string, data []byte) error) (err error) {
	for _, path := range slices.Sorted(maps.Keys(c.files)) {
		file := c.files[path]
		data := file.bytes()
		if data == nil {
			data, err = c.old.ReadFile(file.from)
		}
		if err = cmp.Or(err, context.Cause(ctx)); err != nil {
			return err
		}
		if err := add(path, data); err != nil {
			return err
		}
	}
	return nil
}
