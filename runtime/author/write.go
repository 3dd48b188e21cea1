package author

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hzsh/runtime/atomicfile"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

// A Report says what was written, and how it must be loaded.
type Report struct {
	Files     []string // under data, sorted
	LoadAfter []string // the loaded packs that it builds on, lowest first
	Outdated  []string // those of them that the game cannot load until they are upgraded
}

// Write puts the pack in a zip, if path ends in .zip, or else in a folder. It
// first loads the pack on top of the workspace's, and writes nothing if the game
// would refuse it. A folder is replaced only if all in it came from Write.
func (p *Pack) Write(ws *workspace.Workspace, path string) (Report, error) {
	b, err := p.build(ws)
	if err != nil {
		return Report{}, err
	}
	if strings.EqualFold(filepath.Ext(path), ".zip") {
		return b.report, atomicfile.Write(path, func(w io.Writer) error { return writeZip(w, b.contents) })
	}
	if err := checkReplaceable(path); err != nil {
		return Report{}, err
	}
	return b.report, atomicfile.ReplaceDir(path, func(dir string) error { return writeFolder(dir, b.contents) })
}

// Use loads the pack on top of the workspace's, as Write would write it. It
// takes the place of any pack with the same namespace that was loaded in this way.
func (p *Pack) Use(ws *workspace.Workspace) error {
	b, err := p.build(ws)
	if err != nil {
		return err
	}
	return ws.Use(b.loaded)
}

// A build is a pack that the game would accept, ready to be written or used.
type build struct {
	contents []content
	report   Report
	loaded   workspace.Options // with the pack on top, as a draft
}

func (p *Pack) build(ws *workspace.Workspace) (*build, error) {
	ws = p.withoutDraft(ws)
	stack, err := ws.Registry()
	if err != nil {
		return nil, err
	}
	files, err := p.files(stack)
	if err != nil {
		return nil, err
	}
	beneath := needs(files, stack)
	b := &build{contents: []content{{metaFile, p.meta(files, beneath).Marshal()}}, loaded: ws.Options()}
	for _, pack := range beneath {
		if b.report.LoadAfter = append(b.report.LoadAfter, pack.Name); pack.WrittenFor < upgrade.Current {
			b.report.Outdated = append(b.report.Outdated, pack.Name)
		}
	}
	for _, f := range files {
		b.contents = append(b.contents, content{f.path(), f.tree.Marshal()})
		b.report.Files = append(b.report.Files, f.path())
	}
	var zipped bytes.Buffer
	if err := writeZip(&zipped, b.contents); err != nil {
		return nil, err
	}
	b.loaded.Drafts = append(b.loaded.Drafts, datapack.Draft{Name: p.draftName(), Zip: zipped.Bytes()})
	if err := rehearse(stack, b.loaded, files); err != nil {
		message := strings.ReplaceAll(err.Error(), p.draftName()+string(filepath.Separator), "")
		return nil, errors.New("the game would refuse the pack: " + message)
	}
	return b, nil
}

func (p *Pack) draftName() string { return "<pack " + p.namespace + ">" }

// withoutDraft undoes Use, so that a pack never builds on its own earlier state.
func (p *Pack) withoutDraft(ws *workspace.Workspace) *workspace.Workspace {
	options := ws.Options()
	i := slices.IndexFunc(options.Drafts, func(d datapack.Draft) bool { return d.Name == p.draftName() })
	if i < 0 {
		return ws
	}
	options.Drafts = slices.Delete(options.Drafts, i, i+1)
	return workspace.New(options)
}

type content struct {
	path string
	data []byte
}

func writeFolder(dir string, contents []content) error {
	for _, c := range contents {
		path := filepath.Join(dir, filepath.FromSlash(c.path))
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, c.data, 0o666)); err != nil {
			return err
		}
	}
	return nil
}

// writeZip gives every file the earliest date that a zip can hold, so the same
// pack is the same bytes.
func writeZip(w io.Writer, contents []content) error {
	archive := zip.NewWriter(w)
	for _, c := range contents {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: c.path, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)})
		if err == nil {
			_, err = entry.Write(c.data)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

// rehearse loads the pack as the game would load it.
func rehearse(before *datapack.Registry, loaded workspace.Options, files []file) error {
	loaded.Warn = nil
	after, err := workspace.New(loaded).Registry()
	if err != nil {
		return err
	}
	return errors.Join(checkFiles(after, files), checkOrders(before, after))
}

// checkFiles only lists a biome's features. Those that it had before are not
// this pack's to answer for, and may be a mod's.
func checkFiles(registry *datapack.Registry, files []file) error {
	var problems []error
	for _, f := range files {
		var err error
		if tagged, isTag := strings.CutPrefix(f.registry, datapack.TagsOf("")); isTag {
			_, err = registry.Tag(tagged, f.id)
		} else if f.registry == datapack.Biomes {
			_, err = registry.Listing(f.id)
		} else {
			_, err = registry.Definition(datapack.Schema.FamilyIn(f.registry), f.id)
		}
		problems = append(problems, err)
	}
	return errors.Join(problems...)
}

// checkOrders finds the order cycles that the pack would bring.
func checkOrders(before, after *datapack.Registry) error {
	for _, dimension := range after.DimensionIDs() {
		if _, err := after.Order(dimension); err != nil {
			if _, already := before.Order(dimension); already == nil {
				return err
			}
		}
	}
	return nil
}

// checkReplaceable refuses a folder that holds a file which Write did not put there.
func checkReplaceable(dir string) error {
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var ours []string
	text, _ := os.ReadFile(filepath.Join(dir, metaFile)) // without one, no file is ours
	if meta, err := jsontree.Parse(metaFile, text); err == nil && meta.Get(ownSection).Get("files") != nil {
		ours = []string{metaFile}
		for _, path := range meta.Get(ownSection).Get("files").Items {
			ours = append(ours, path.Text)
		}
	}
	return fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("cannot replace %s: %w", dir, err)
		}
		if !entry.IsDir() && !slices.Contains(ours, path) {
			return fmt.Errorf("%s holds %s, which hzsh did not write; move that away, or choose another path", dir, path)
		}
		return nil
	})
}
