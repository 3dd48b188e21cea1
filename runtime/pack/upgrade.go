package pack

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"hzsh/runtime/output"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/upgrade"
)

// Upgrade converts the pack at a path into the new folder out. The options name
// the game data and the packs that it builds on.
//
// A file that 26.3 cannot express is left out, and listed in the report as refused.
// After an error nothing has been written.
func Upgrade(ctx context.Context, options datapack.Options, pack string, out output.Target) (UpgradeReport, error) {
	alone, err := loadAlone(options, pack)
	if err != nil {
		return UpgradeReport{}, err
	}
	options.Packs = append(slices.Clone(options.Packs), pack)
	options.Warn = nil // what there is to say of the pack's files goes into the report
	p, err := planUpgrade(options, alone.ConditionalOverlays())
	if err != nil {
		return UpgradeReport{}, err
	}
	p.report.Out = out.Path
	err = out.WriteFolder(func(add func(string, []byte) error) error { return p.write(ctx, add) })
	return p.report, err
}

// loadAlone opens the one pack at a path, and passes on the warnings about its packaging.
func loadAlone(options datapack.Options, pack string) (*datapack.Pack, error) {
	alone, err := datapack.Load(datapack.Options{
		Host: options.Host, Packs: []string{pack}, Format: options.Format, Loader: options.Loader,
	})
	if err != nil {
		return nil, err
	}
	packs := alone.Packs()
	if len(packs) != 1 {
		return nil, fmt.Errorf("%s: got a save with %d packs, want one pack", pack, len(packs))
	}
	for _, problem := range slices.Concat(packs[0].Errors, packs[0].Warnings) {
		if options.Warn != nil {
			options.Warn(problem)
		}
	}
	return packs[0], nil
}

// newPlan loads the packs, of which the last is to be upgraded. Of its conditional overlays,
// it switches on only the one named, which may be "".
func newPlan(options datapack.Options, conditional []string, on string) (*upgradePlan, error) {
	options.Overlays = map[string]bool{}
	for _, overlay := range conditional {
		options.Overlays[overlay] = overlay == on
	}
	registry, err := datapack.Load(options)
	if err != nil {
		return nil, err
	}
	if game := registry.Vanilla(); game != nil && game.Format != upgrade.Current {
		return nil, fmt.Errorf("%s: got the game data of %s, want that of %s, which the new pack is for",
			game.Name, game.Format.Version(), upgrade.Current.Version())
	}
	packs := registry.Packs()
	old := packs[len(packs)-1]
	return &upgradePlan{old: old, stack: registry, files: map[string]plannedFile{}, report: newUpgradeReport(old)}, nil
}

func (p *upgradePlan) write(ctx context.Context, add func(name string, data []byte) error) error {
	for _, path := range slices.Sorted(maps.Keys(p.files)) {
		data, err := p.files[path].contents(p.old)
		if err != nil {
			return err
		}
		if err := context.Cause(ctx); err != nil {
			return err
		}
		if err := add(path, data); err != nil {
			return err
		}
	}
	return nil
}
