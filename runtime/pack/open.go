package pack

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// An opened pack is one on disk, which a Builder edits.
type opened struct {
	path     string                       // as the user gave it
	identity string                       // the pack's name, resolved
	pack     *datapack.Pack               // as it was when it was opened, or last saved
	sums     map[string][sha256.Size]byte // of all its files by path, as it was opened or as they were saved

	removed      []fileKey
	removedPaths []string
	without      workspace.Resolver // the other packs, which answer for what was removed
}

// Open returns a Builder that edits the pack at a path, and a workspace that has the pack on top of
// those of ws. If the namespace is empty, it is the one in which the pack has the most files.
func Open(ws *workspace.Workspace, path, namespace string, beneath codec.Resolver) (*Builder, *workspace.Workspace, error) {
	pack, err := onlyPackAt(ws, path)
	if err != nil {
		return nil, nil, err
	}
	o := &opened{path: path, identity: ws.Host().Resolve(pack.Name), pack: pack, sums: map[string][sha256.Size]byte{}}
	paths, _, err := pack.Paths()
	if err != nil {
		return nil, nil, err
	}
	for _, name := range paths {
		// A file that cannot be read gets no sum, and so is never replaced.
		if data, err := pack.ReadFile(name); err == nil {
			o.sums[name] = sha256.Sum256(data)
		}
	}
	options, err := o.othersIn(ws)
	if err != nil {
		return nil, nil, err
	}
	options.Packs = append(options.Packs, path)
	options.Warn = announcingOnce(options.Warn)
	b, err := NewBuilder(cmp.Or(namespace, mainNamespace(pack, o.identity, paths)), "", beneath)
	if err != nil {
		return nil, nil, err
	}
	b.opened = o
	b.supersede()
	return b, workspace.New(options), nil
}

// announcingOnce keeps each save, which loads the packs again, from repeating that one is for an older version.
func announcingOnce(warn func(error)) func(error) {
	var said sync.Map
	return func(warning error) {
		if p, ok := warning.(*codec.Problem); ok && p.Code == datapack.Upgraded {
			if _, repeated := said.LoadOrStore(p.Error(), true); repeated {
				return
			}
		}
		if warn != nil {
			warn(warning)
		}
	}
}

// packsAt opens what is at a path, without the game's data or any other pack.
func packsAt(path string, data workspace.Options) ([]*datapack.Pack, error) {
	alone, err := datapack.Load(datapack.Options{Host: data.Host, Packs: []string{path}, Format: data.Format, Loader: data.Loader})
	if err != nil {
		return nil, err
	}
	return alone.Packs(), nil
}

func onlyPackAt(ws *workspace.Workspace, path string) (*datapack.Pack, error) {
	packs, err := packsAt(path, ws.Options())
	if err != nil {
		return nil, err
	}
	switch {
	case len(packs) != 1 || packs[0].InSave:
		return nil, fmt.Errorf("%s: got a save or its folder of packs, want one pack", path)
	case strings.EqualFold(filepath.Ext(path), ".jar"):
		return nil, fmt.Errorf("%s: got a jar, which the next build replaces; open the mod's project", path)
	}
	return packs[0], nil
}

// mainNamespace goes by the manifest if hzsh wrote the pack. Otherwise it takes the namespace
// with the most files, or else makes one of the pack's name. The game's namespace and tags do not
// count, since a pack overrides the one and adds to the other.
func mainNamespace(pack *datapack.Pack, identity string, paths []string) string {
	if named := pack.Meta.Get(manifestKey).Get("namespace"); named != nil {
		return named.Text
	}
	counts := map[string]int{}
	for _, name := range paths {
		_, inData, _ := strings.Cut("/"+name, "/"+dataFolder+"/")
		namespace, rest, isFolder := strings.Cut(inData, "/")
		_, err := resource.ParseFull(namespace + ":x")
		if err == nil && isFolder && namespace != resource.Minecraft && !isTagRegistry(rest) {
			counts[namespace]++
		}
	}
	if len(counts) == 0 {
		name := strings.TrimSuffix(strings.ToLower(filepath.Base(identity)), ".zip")
		return cmp.Or(strings.Trim(notInNamespace.ReplaceAllString(name, "_"), "_"), "pack")
	}
	return slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(a, b string) int { return cmp.Compare(counts[a], counts[b]) })
}

var notInNamespace = regexp.MustCompile(`[^a-z0-9_-]+`)

// supersede has b look past any earlier Builder of the same pack, whose edits were never saved.
func (b *Builder) supersede() {
	for above := b; ; {
		next, isBuilder := above.Resolver.(*Builder)
		switch {
		case !isBuilder:
			return
		case next.opened != nil && next.opened.identity == b.opened.identity:
			above.Resolver = next.Resolver
		default:
			above = next
		}
	}
}

// Restack lays opened packs over a resolver, the last on top, and returns the topmost. It leaves out
// those that the workspace has not loaded, and those that have been opened again since.
func Restack(builders []*Builder, ws *workspace.Workspace, beneath codec.Resolver) codec.Resolver {
	stack, err := ws.Registry()
	if err != nil {
		return beneath
	}
	top := beneath
	for _, b := range builders {
		if b.opened.in(ws, stack) != nil {
			b.Resolver = top
			b.supersede()
			top = b
		}
	}
	return top
}

// Path returns what the pack was opened by, or "" if it is new.
func (b *Builder) Path() string {
	if b.opened == nil {
		return ""
	}
	return b.opened.path
}

// othersIn returns the options of a workspace, less this pack.
func (o *opened) othersIn(ws *workspace.Workspace) (workspace.Options, error) {
	options := o.withoutPatch(ws.Options()).WithoutCopiesOf(o.path)
	host := ws.Host()
	options.Packs = slices.DeleteFunc(options.Packs, func(path string) bool { return host.Resolve(path) == host.Resolve(o.path) })
	if len(options.Packs) == 0 {
		return options, nil
	}
	loaded, err := ws.Registry()
	if err == nil {
		options.Packs, _ = pathsWithout(host, options.Packs, loaded.Packs(), o.identity)
	}
	return options, err
}

func (o *opened) withoutPatch(options workspace.Options) workspace.Options {
	options.Patches = slices.DeleteFunc(options.Patches, func(patch datapack.Patch) bool { return patch.Pack == o.identity })
	return options
}

// in finds the pack among those of a stack. It is nil if the pack is not loaded.
func (o *opened) in(ws *workspace.Workspace, stack *datapack.Registry) *datapack.Pack {
	for _, pack := range slices.Backward(stack.Packs()) {
		if !pack.Vanilla && ws.Host().Resolve(pack.Name) == o.identity {
			return pack
		}
	}
	return nil
}

// file returns the pack's file for an id, unless that has been removed. A nil pack has none.
func (o *opened) file(registry, id string) *datapack.File {
	if o == nil || o.isRemoved(registry, id) {
		return nil
	}
	return o.pack.File(registry, id)
}

// placeOf returns where the pack defines an id, or nowhere.
func (o *opened) placeOf(registry, id string) jsontree.Place {
	if saved := o.pack.File(registry, id); saved != nil {
		if root, err := saved.Original(); err == nil {
			return root.Place
		}
	}
	return jsontree.Place{}
}

// checkUnchanged refuses a path whose file is not as it was when the pack was opened.
func (o *opened) checkUnchanged(now *datapack.Pack, path string) error {
	sum, existed := o.sums[path]
	data, err := now.ReadFile(path)
	isMissing := errors.Is(err, fs.ErrNotExist)
	happened := "changed"
	switch {
	case err != nil && !isMissing:
		return err
	case isMissing && !existed, err == nil && sha256.Sum256(data) == sum:
		return nil
	case isMissing:
		happened = "deleted"
	case !existed:
		happened = "created"
	}
	return fmt.Errorf("%s was %s on disk after the pack was opened; open the pack again, and repeat the edit", now.Describe(path), happened)
}
