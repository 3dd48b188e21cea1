package check

import (
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// A pack for several versions is read as the newest of them. That leaves out its
// overlays for the others, and the files that an overlay replaces. This file checks those.

// checkOlderVersions reads the packs again as each older version that reads other files.
// It makes no trial runs there.
func (c *checker) checkOlderVersions() error {
	before := c.namesRead()
	for _, format := range c.olderFormats() {
		r := c.request
		r.Data.Format = format
		older, err := loadPacks(c.ctx, r)
		if err != nil {
			return err
		}
		names := older.namesRead()
		if slices.Equal(names, before) {
			continue
		}
		before = names
		older.index()
		older.checkFiles()
		older.checkDuplicateKeys()
		older.checkWorld()
		older.checkOrder()
		for i, pack := range c.registry.Packs() {
			if !pack.Vanilla && pack.Lowest <= format && format < pack.Format {
				c.adoptFindings(pack, older, older.registry.Packs()[i])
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

// adoptFindings takes what an older version finds in a pack, which it has as same. Of a
// file that a newer one has read too, it takes only the pack's own ids that are missing.
func (c *checker) adoptFindings(pack *datapack.Pack, older *checker, same *datapack.Pack) {
	version := same.Format.Version()
	for _, f := range older.findings {
		if f.pack != same || f.Severity == Note {
			continue
		}
		isSaid := func(g Finding) bool { return g.File == f.File && g.Path == f.Path }
		if !c.read[f.File] || older.lacksOwnID(f) && !slices.ContainsFunc(c.findings, isSaid) {
			f.pack = pack
			f.Message = "in " + version + ", " + f.Message
			c.add(f)
		}
	}
	for _, name := range older.namesReadIn(same) {
		if !c.read[name] {
			c.read[name] = true
			c.filesRead++
			c.loseFile(older.files[name], "in "+version+", "+name+" names it")
		}
	}
	for _, overlay := range same.Overlays {
		c.read[pack.Describe(overlay)] = true
	}
}

// lacksOwnID reports whether a finding is about a missing id that is not the game's.
func (c *checker) lacksOwnID(f Finding) bool {
	file := c.files[f.File]
	return f.Code == codec.UnknownID && file != nil && resource.Split(textAt(file, f.place)).Namespace != resource.Minecraft
}
