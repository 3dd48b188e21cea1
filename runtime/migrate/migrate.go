// Package migrate writes an older pack anew, with its feature data in the form
// of 26.3.
package migrate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"hzsh/runtime/output"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/upgrade"
)

// Write upgrades the pack at a path into the new folder out. The options name
// what lies under the pack and supplies what it refers to.
//
// A file that 26.3 cannot express is left out and listed in Report.Refused. After
// an error nothing has been written.
func Write(ctx context.Context, options datapack.Options, pack string, out output.Target) (Report, error) {
	registry, err := load(options, pack)
	if err != nil {
		return Report{}, err
	}
	packs := registry.Packs()
	p, err := newPlan(registry, packs[len(packs)-1])
	if err != nil {
		return Report{}, err
	}
	p.report.Out = out.Path
	return p.report, out.WriteFolder(func(add func(string, []byte) error) error { return p.write(ctx, add) })
}

// load passes on only the warnings about the pack's packaging. What there is to
// say of its files goes into the report.
func load(options datapack.Options, pack string) (*datapack.Registry, error) {
	alone, err := datapack.Load(datapack.Options{Host: options.Host, Packs: []string{pack}, Format: options.Format})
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
	options.Packs, options.Warn = append(slices.Clone(options.Packs), pack), nil
	registry, err := datapack.Load(options)
	if err != nil {
		return nil, err
	}
	if game := registry.Vanilla(); game != nil && game.Format != upgrade.Current {
		return nil, fmt.Errorf("%s: got the game data of %s, want that of %s, which the new pack is for",
			game.Name, game.Format.Version(), upgrade.Current.Version())
	}
	return registry, nil
}

func (p *plan) write(ctx context.Context, add func(name string, data []byte) error) error {
	for _, path := range slices.Sorted(maps.Keys(p.outputs)) {
		data, err := p.outputs[path].contents(p.pack)
		if err := cmp.Or(err, context.Cause(ctx)); err != nil {
			return err
		}
		if err := add(path, data); err != nil {
			return err
		}
	}
	return nil
}
