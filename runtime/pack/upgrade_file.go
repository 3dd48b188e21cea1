package pack

import (
	"bytes"
	"errors"
	"path"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

// This file converts one file of a pack, and reports on it.

func (p *upgradePlan) upgradeFile(old *datapack.File) {
	p.used[old.Path] = true
	if old.Registry == datapack.Templates {
		p.upgradeTemplate(old)
		return
	}
	tree, err := old.Tree()
	if err != nil {
		p.refuseUnreadable(old, err)
		return
	}
	c := p.convert(old, tree)
	if since := old.Overrides(); since != 0 && since <= p.format && p.stack.Vanilla() == nil {
		c.notes = append(c.notes, upgrade.Note{
			Kind: upgrade.Manual, Place: tree.Place, Fix: "upgrade again with --vanilla, which rewrites them",
			Message: "vanilla's placed features must change with this override, " +
				"and there is no game data to take them from",
		})
	}
	if !p.accept(old, c) {
		return
	}
	written := c.files[0]
	original, _ := old.Original()
	name := p.pathOf(written.Registry, written.ID, ".json")
	_, isTaken := p.files[name]
	for _, r := range c.files {
		p.add(r, old.Path)
	}
	if jsontree.Equal(written.Root, original) && !isTaken && (isStrict(old) || p.format.Lenient()) {
		p.files[name] = editionFile{registry: old.Registry, from: old.Path, json: original, verbatim: true}
		return
	}
	lost := upgrade.Lost(original, tree, old.Notes())
	if p.format < upgrade.Current {
		lost = stillLost(lost, written.Root)
	}
	p.report.listLost(old.ID, original, lost)
	p.addDensityCopies(old.Registry, tree)
}

// accept reports the notes on a conversion, and whether its files are to be written.
func (p *upgradePlan) accept(old *datapack.File, c conversion) bool {
	for _, note := range c.notes {
		if !note.Place.Known() {
			note.Place = jsontree.Place{Source: &jsontree.Source{Name: old.Name()}}
		}
		p.report.add(old.ID, note)
	}
	return !c.isRefused()
}

func (p *upgradePlan) upgradeTemplate(old *datapack.File) {
	file := editionFile{registry: old.Registry, from: old.Path}
	var c conversion
	if data, err := old.Bytes(); err == nil && p.format < upgrade.Current {
		file.data, c.notes = p.stack.Target(p.format).WriteTemplate(data)
		if bytes.Equal(file.data, data) {
			file.data = nil
		}
	}
	if p.accept(old, c) {
		p.files[p.pathOf(old.Registry, old.ID, path.Ext(old.Path))] = file
	}
}

// addDensityCopies gives a file to each copy of a density function that a file leads to. Older
// versions need none.
func (p *upgradePlan) addDensityCopies(registry string, tree *jsontree.Node) {
	if p.format < upgrade.Current {
		return
	}
	isPlanned := func(path string) bool {
		_, planned := p.files[path]
		return planned
	}
	eachDensityCopy(p.stack, file{registry: registry, tree: tree}, isPlanned, func(copied file) {
		p.files[copied.path()] = editionFile{registry: copied.registry, json: copied.tree}
		p.report.Copies = append(p.report.Copies, copied.path())
	})
}

// isStrict reports whether the later versions would parse the file as it is.
func isStrict(file *datapack.File) bool {
	data, _ := file.Bytes()
	_, err := jsontree.Parse(file.Path, data)
	return err == nil
}

func (p *upgradePlan) refuseUnreadable(file *datapack.File, err error) {
	note := upgrade.Note{Kind: upgrade.Unwritable, Message: err.Error(), Fix: "mend it, and upgrade again"}
	if problems, ok := errors.AsType[codec.Problems](err); ok {
		note.Place = problems[0].Place
		note.Message = problems[0].Message
	}
	p.accept(file, conversion{notes: []upgrade.Note{note}})
}
