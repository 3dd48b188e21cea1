package workspace

import (
	"cmp"
	"context"
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// maxWorlds bounds the worlds in which SuitAll tries every feature.
const maxWorlds = 4

// SuitAll is Suit for several features that are to run in one world. Of the
// worlds that suit each, it takes the first in which the most show themselves.
// The setting is that of the first feature, and its Task has them all.
func (ws *Workspace) SuitAll(ctx context.Context, request Request, ids []string) (*Setting, error) {
	var features []codec.Definition
	for _, request.ID = range ids {
		what, err := ws.Requested(request)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(features, what) {
			features = append(features, what)
		}
	}
	var best *Setting
	var tried []WorldSpec
	for i, what := range features {
		if best != nil && !best.all()[i].Barren || len(tried) == maxWorlds {
			continue
		}
		request.What = what
		own, err := ws.Suit(ctx, request)
		if err != nil || len(features) == 1 {
			return own, err
		}
		if slices.ContainsFunc(tried, own.Spec.sameGround) {
			continue
		}
		tried = append(tried, own.Spec)
		shared, err := own.sharedBy(ctx, features)
		if err != nil {
			return nil, err
		}
		if best == nil || len(shared.barren()) < len(best.barren()) {
			best = shared
		}
	}
	return best, nil
}

// sharedBy returns the setting of some features in the world of s.
func (s *Setting) sharedBy(ctx context.Context, features []codec.Definition) (*Setting, error) {
	request := s.request
	request.World = s.Spec
	if !s.Spec.HasOwnBiomes() && s.Spec.Layout.IsZero() {
		request.World.Biome = cmp.Or(s.Spec.Biome, world.AnyBiome.String())
	}
	var all []*Setting
	for _, request.What = range features {
		each, err := s.World.workspace.Suit(ctx, request)
		if err != nil {
			return nil, err
		}
		all = append(all, each)
	}
	first := all[0]
	first.Spec, first.request, first.others = s.Spec, s.request, all[1:]
	return first, nil
}

// all returns the setting of each feature.
func (s *Setting) all() []*Setting { return append([]*Setting{s}, s.others...) }

// barren names the features that showed nothing.
func (s *Setting) barren() (names []string) {
	for _, each := range s.all() {
		if each.Barren {
			names = append(names, resource.Short(each.What.Meta().Title()))
		}
	}
	return names
}
