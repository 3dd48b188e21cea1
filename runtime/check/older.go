package check

import (
	"slices"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/upgrade"
)

// A pack for several versions is read as the newest of them. That leaves out its
// overlays for the others, and the files that an overlay replaces. This file checks those.

// checkOlderVersions reads the packs again as each older version that has files of its own.
// It makes no trial runs there.
func (c *checker) checkOlderVersions() error {
	for _, format := range c.olderFormats() {
		r := c.request
		r.Data.Format = format
		older, err := newChecker(c.ctx, r)
		if err != nil {
			return err
		}
		fresh := c.adoptUnread(older, format)
		if len(fresh) == 0 {
			continue
		}
		older.checkFiles()
		older.checkDuplicateKeys()
		older.checkWorld()
		older.checkOrder()
		for _, f := range older.findings {
			if pack := fresh[f.File]; pack != nil && f.Severity != Note {
				f.pack = pack
				f.Message = "in " + format.Version() + ", " + f.Message
				c.add(f)
			}
		}
	}
	return nil
}

// olderFormats lists, newest first, the formats of the other releases that a pack with
// overlays or with two versions' folders declares.
func (c *checker) olderFormats() (formats []upgrade.Format) {
	packs := slices.DeleteFunc(c.packs(), func(p *datapack.Pack) bool {
		return p.Meta.Get("overlays") == nil && len(c.otherVersions[p]) == 0
	})
	for _, release := range slices.Backward(upgrade.Releases) {
		declares := func(p *datapack.Pack) bool { return p.Lowest <= release.Format && release.Format < p.Format }
		if slices.ContainsFunc(packs, declares) {
			formats = append(formats, release.Format)
		}
	}
	return slices.Compact(formats)
}

// adoptUnread marks as read the files that an older version reads and no newer one has.
// It returns the pack of each, by the file's name.
func (c *checker) adoptUnread(older *checker, format upgrade.Format) map[string]*datapack.Pack {
	packs := c.registry.Packs()
	fresh := map[string]*datapack.Pack{}
	for i, same := range older.registry.Packs() {
		pack := packs[i]
		if pack.Vanilla || format < pack.Lowest || format >= pack.Format {
			continue
		}
		for _, name := range older.namesReadIn(same) {
			if !c.read[name] {
				c.read[name] = true
				c.filesRead++
				fresh[name] = pack
			}
		}
		for _, overlay := range same.Overlays {
			c.read[pack.Describe(overlay)] = true
		}
	}
	return fresh
}
