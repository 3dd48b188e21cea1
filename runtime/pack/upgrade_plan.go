package pack

import (
	"bytes"
	"errors"
	"path"
	"slices"
	"strings"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// An upgradePlan is the edition of the new pack for one format.
type upgradePlan struct {
	edition
	ws     *workspace.Workspace
	stack  *datapack.Registry // the old pack, on top of those that it builds on
	old    *datapack.Pack
	used   map[string]bool // the paths of the old pack that have gone into the edition
	report *UpgradeReport
}

func (s *source) newPlan(format upgrade.Format, overlay string, report *UpgradeReport) (*upgradePlan, error) {
	ws, err := s.read(format, overlay)
	if err != nil {
		return nil, err
	}
	stack, err := ws.Registry()
	return &upgradePlan{newEdition(format), ws, stack, topOf(stack), map[string]bool{}, report}, err
}

// plan converts the pack for one format.
func (s *source) plan(format upgrade.Format, report *UpgradeReport) (*upgradePlan, error) {
	p, err := s.newPlan(format, "", report)
	if err != nil {
		return nil, err
	}
	paths, _, err := p.old.Paths()
	if err != nil {
		return nil, err
	}
	p.copyOthers(paths, s.conditional)
	p.upgradeFiles(p.old.Files())
	p.adjustVanilla()
	p.noteHiddenCycles()
	for _, overlay := range s.conditional {
		with, err := s.newPlan(format, overlay, report)
		if err != nil {
			return nil, err
		}
		p.upgradeOverlay(with, overlay)
	}
	for _, file := range p.files {
		p.used[file.from] = true
	}
	return p, nil
}

func (p *upgradePlan) upgradeFiles(files []*datapack.File) {
	// Of the files for one id, the last is that of the topmost overlay.
	latest := map[[2]string]*datapack.File{}
	for _, file := range files {
		latest[[2]string{file.Registry, file.ID}] = file
	}
	for _, file := range files {
		if latest[[2]string{file.Registry, file.ID}] == file {
			p.upgradeFile(file)
		}
	}
}

// copyOthers plans the files that hzsh does not read. The overlays in use are
// laid over the base, since an edition is for one version.
func (p *upgradePlan) copyOthers(paths, conditional []string) {
	read := map[string]bool{}
	for _, file := range p.old.Files() {
		read[file.Path] = true
	}
	paths = slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return read[name] || name == metaFile })
	overlays := declaredOverlays(p.old.Meta)
	for _, name := range paths {
		if top, _, _ := strings.Cut(name, "/"); !slices.Contains(overlays, top) || slices.Contains(conditional, top) {
			p.files[name] = editionFile{from: name}
		}
	}
	for _, overlay := range p.old.Overlays {
		for _, name := range paths {
			if rest, ok := strings.CutPrefix(name, overlay+"/"); ok {
				p.files[rest] = editionFile{from: name}
			}
		}
	}
}

func (p *upgradePlan) upgradeFile(old *datapack.File) {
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
	p.used[old.Path] = true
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
	if slices.Contains(holdersOfSettings, old.Registry) && p.format == upgrade.Current {
		p.addDensityCopies(tree)
	}
}

// convert writes one of the pack's files. An override of a vanilla biome may name what the
// version lacks only because vanilla's does. It then starts from that version's biome instead.
func (p *upgradePlan) convert(old *datapack.File, tree *jsontree.Node) conversion {
	f := file{registry: old.Registry, id: old.ID, tree: tree, from: old}
	c := convert(p.stack, f, p.format)
	if !c.isRefused() || old.Registry != datapack.Biomes || p.format >= p.old.WrittenFor {
		return c
	}
	_, base := p.gamesBiome(old.ID, p.old.WrittenFor)
	from, onto := p.gamesBiome(old.ID, p.format)
	if base != nil && onto != nil {
		f.tree = rebaseBiome(base, tree, onto)
		f.from = from
		c = convert(p.stack, f, p.format)
		c.notes = append(c.notes, upgrade.Note{
			Kind: upgrade.Differs, Place: tree.Place,
			Message: "it is now the biome of " + p.format.LastRelease() + ", with the pack's changes to vanilla's",
		})
	} else if resource.InGame(old.ID) && upgrade.Arrival(old.Registry, old.ID) <= p.format {
		fix := "if it is there only because vanilla has it, run hzsh vanilla fetch " + p.format.LastRelease()
		if base == nil {
			fix += " " + p.old.WrittenFor.LastRelease()
		}
		for i := range c.notes {
			if isRefusal(c.notes[i]) {
				c.notes[i].Fix = fix + ", and upgrade again"
			}
		}
	}
	return c
}

// gamesBiome returns one of the game's own biomes as some version has it, or nils if its data is not at hand.
func (p *upgradePlan) gamesBiome(id string, format upgrade.Format) (*datapack.File, *jsontree.Node) {
	stack, err := gameFor(p.ws, format).Registry()
	if err != nil {
		return nil, nil
	}
	versions := stack.Versions(datapack.Biomes, id)
	if len(versions) == 0 || !versions[0].Pack.Vanilla || versions[0].Pack.Format != format {
		return nil, nil
	}
	tree, _ := versions[0].Tree()
	return versions[0], tree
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

// holdersOfSettings are the registries whose files can have noise settings in them.
var holdersOfSettings = []string{datapack.NoiseSettings, datapack.Dimensions, datapack.WorldPresets}

// addDensityCopies gives a file to each copy of a density function that tree leads to.
func (p *upgradePlan) addDensityCopies(tree *jsontree.Node) {
	for n := range tree.All() {
		if !n.Is(jsontree.String) {
			continue
		}
		target := resource.Split(n.Text).File(datapack.Densities, ".json")
		if _, planned := p.files[target]; planned {
			continue
		}
		if copied, _ := p.stack.DensityCopy(n.Text); copied != nil {
			p.files[target] = editionFile{registry: datapack.Densities, json: copied}
			p.report.Copies = append(p.report.Copies, target)
			p.addDensityCopies(copied)
		}
	}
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

// adjustVanilla adds those of vanilla's files that the pack's overrides of old
// patches have changed. Without them the game would spread each patch twice.
func (p *upgradePlan) adjustVanilla() {
	game := p.stack.Vanilla()
	if game == nil {
		return
	}
	for _, file := range game.Files() {
		if file.Registry != datapack.Features && file.Registry != datapack.PlacedFeatures {
			continue
		}
		if p.stack.File(file.Registry, file.ID) != file {
			continue // a pack overrides it
		}
		original, _ := file.Original()
		tree, err := file.Tree()
		target := p.stack.Target(p.format)
		if err != nil || tree == original || game.Format < upgrade.Current || !target.HasPlantsOf(file.Registry, tree) {
			continue
		}
		var c conversion
		c.files, c.notes = target.Write(upgrade.Resource{Registry: file.Registry, ID: file.ID, Root: tree})
		if p.accept(file, c) {
			p.add(c.files[0], "")
			p.report.Added = append(p.report.Added, p.pathOf(file.Registry, c.files[0].ID, ".json"))
		}
	}
}

// noteHiddenCycles reports the feature order cycles that the old pack has, and that the upgrade has ended.
func (p *upgradePlan) noteHiddenCycles() {
	for _, dimension := range p.stack.DimensionIDs() {
		listings, _ := p.stack.Listings(dimension) // a faulty dimension has none
		if _, err := decorate.NewOrder(listings); err != nil || len(listings) == 0 {
			continue
		}
		if _, err := p.stack.Order(dimension); err != nil {
			p.report.add(dimension, upgrade.Note{
				Kind: upgrade.Manual, Fix: "hzsh check on the old pack lists the edits",
				Message: "the old pack crashes its own version, and the upgrade has moved an entry: " + err.Error(),
			})
		}
	}
}
