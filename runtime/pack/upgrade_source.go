package pack

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/upgrade"
)

// A source is a pack that is to be converted, on top of those that it builds on.
type source struct {
	data        workspace.Options
	pack        *datapack.Pack // as it is read by default
	conditional []string       // the folders of its conditional overlays, which stay overlays
	readings    map[reading]*workspace.Workspace
}

// A reading is one way to read a source.
type reading struct {
	format  upgrade.Format // zero for the pack's own
	overlay string         // the conditional one that is on, if any
}

func openSource(data workspace.Options, to Versions) (*source, error) {
	ws := workspace.New(data)
	stack, err := ws.Registry()
	if err != nil {
		return nil, err
	}
	if game := stack.Vanilla(); game != nil && game.Format < to.Last.Format {
		return nil, fmt.Errorf("%s: got the game data of %s, want that of %s, which the new pack is for",
			game.Name, game.Format.Version(), to.Last.Name)
	}
	s := &source{data: data, pack: topOf(stack), readings: map[reading]*workspace.Workspace{}}
	s.conditional = s.pack.ConditionalOverlays()
	if len(s.conditional) == 0 {
		s.readings[reading{}] = ws
	}
	if len(to.formats()) > 1 && (len(s.conditional) > 0 || len(s.pack.Manifests) > 0) {
		return nil, errors.New("got a range of versions, want one: a mod, or a pack with conditional overlays, is built for each by itself")
	}
	return s, nil
}

func topOf(stack *datapack.Registry) *datapack.Pack {
	packs := stack.Packs()
	return packs[len(packs)-1]
}

// read returns the packs as they are best read to write for a format. A pack that has overlays
// for that version is read with those. Of its conditional ones, only the one named is on.
func (s *source) read(format upgrade.Format, overlay string) (*workspace.Workspace, error) {
	r := reading{overlay: overlay}
	if format < s.pack.Format && s.pack.Lowest < s.pack.Format && len(declaredOverlays(s.pack.Meta)) > len(s.conditional) {
		r.format = max(format, s.pack.Lowest)
	}
	if ws := s.readings[r]; ws != nil {
		return ws, nil
	}
	data := s.data
	data.Drafts = slices.Clone(data.Drafts)
	if last := len(data.Drafts) - 1; last >= 0 {
		data.Drafts[last].Format = cmp.Or(r.format, data.Drafts[last].Format)
	} else {
		data.Format = cmp.Or(r.format, data.Format)
	}
	data.Overlays = map[string]bool{}
	for _, folder := range s.conditional {
		data.Overlays[folder] = folder == overlay
	}
	var err error
	// Each loader sees only its own overlays.
	for _, loader := range []mod.Loader{data.Loader, mod.NeoForge, mod.Fabric} {
		data.Loader = loader
		ws := workspace.New(data)
		if _, err = ws.Registry(); err == nil {
			s.readings[r] = ws
			return ws, nil
		}
	}
	return nil, err
}
