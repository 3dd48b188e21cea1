package datapack

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"hzsh/worldgen/datapack/internal/archive"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/upgrade"
)

// A gathering finds the packs that some Options name, lowest first, and inspects them.
type gathering struct {
	Options
	warn  func(error)
	packs []*Pack
}

func (g *gathering) gather() error {
	g.Host = hostfs.OrDisk(g.Host)
	if g.Vanilla != "" {
		if err := g.addPath(g.Vanilla, true, 0); err != nil {
			return err
		}
	}
	if err := g.addDrafts(g.Beneath); err != nil {
		return err
	}
	for _, path := range g.Packs {
		if err := g.addPath(path, false, g.Format); err != nil {
			return err
		}
	}
	return g.addDrafts(g.Drafts)
}

func (g *gathering) addDrafts(drafts []Draft) error {
	for _, draft := range drafts {
		files, err := archive.OpenZip(draft.Name, draft.Zip)
		if err != nil {
			return err
		}
		g.Loader = cmp.Or(g.Loader, draft.Loader)
		overlays := map[string]bool{}
		for _, name := range draft.Overlays {
			overlays[name] = true
		}
		maps.Copy(overlays, g.Overlays)
		g.Overlays = overlays
		if err := g.add(&Pack{Name: draft.Name, files: files}, draft.Format); err != nil {
			return err
		}
	}
	return nil
}

func (g *gathering) addPath(path string, vanilla bool, format upgrade.Format) error {
	if path == "" {
		return errors.New("got an empty path, want a pack's folder or zip")
	}
	packs, err := discover(g.Host, path, g.Loader, g.warn)
	if err != nil {
		return err
	}
	for _, pack := range packs {
		pack.Vanilla = vanilla
		pack.applyPatches(g.Host, g.Patches)
		// Folders of one project may be named apart, and are still one jar.
		if slices.ContainsFunc(g.packs, pack.isPartOf) {
			continue
		}
		g.packs = slices.DeleteFunc(g.packs, func(earlier *Pack) bool { return earlier.isPartOf(pack) })
		if err := g.add(pack, format); err != nil {
			return err
		}
	}
	return nil
}

// isPartOf reports whether two packs are of one project, and what the user named for p is in the other too.
func (p *Pack) isPartOf(other *Pack) bool {
	return p.project != nil && other.project != nil && p.Name == other.Name &&
		slices.Contains(other.project.parts, cmp.Or(p.project.named, "."))
}

func (g *gathering) add(pack *Pack, format upgrade.Format) error {
	g.packs = append(g.packs, pack)
	return pack.inspect(format, g.Loader)
}
