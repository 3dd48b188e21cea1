package pack

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/jsontree"
)

// buildOpened makes a copy of an opened pack, with its edits, that is to be written at a path.
func (b *Builder) buildOpened(ctx context.Context, ws *workspace.Workspace, path string, versions Versions) (*builtPack, error) {
	if host := ws.Host(); within(host.Resolve(path), host.Resolve(b.opened.path)) {
		return nil, fmt.Errorf("cannot write %s: that is the pack that was opened, or lies inside it; save writes the edits there", path)
	}
	draft, beneath, err := b.edited(ws)
	if err != nil {
		return nil, err
	}
	data := beneath.Options()
	data.Warn = nil
	data.Drafts = append(data.Drafts, draft)
	copied, err := copyTop(data)
	if versions != (Versions{}) && err == nil {
		copied, err = convertTop(ctx, data, versions)
	}
	if err != nil {
		return nil, err
	}
	own := versionsOf(copied.old.Lowest, copied.old.Format)
	built := &builtPack{meta: copied.files[metaFile].json.Clone(), report: copied.report.forWrite(cmp.Or(versions, own))}
	if err := b.refuseFor(built.report.Versions, copied.report.Refused); err != nil {
		return nil, err
	}
	for _, gap := range copied.report.NotCovered {
		built.report.Notes = append(built.report.Notes, "not converted: "+gap.String())
	}
	err = copied.write(ctx, func(name string, data []byte) error {
		if name != metaFile && !strings.HasPrefix(name, ".") {
			built.contents = append(built.contents, content{name, data})
		}
		return nil
	})
	if err == nil && versions != (Versions{}) {
		err = b.checkBuilt(ctx, beneath, built)
	}
	return built, err
}

// copyTop is convertTop for a pack that stays as it is.
func copyTop(data workspace.Options) (*convertedPack, error) {
	stack, err := workspace.New(data).Registry()
	if err != nil {
		return nil, err
	}
	c := &convertedPack{old: topOf(stack), files: map[string]editionFile{}}
	paths, _, err := c.old.Paths()
	for _, path := range paths {
		c.files[path] = editionFile{from: path}
	}
	meta := c.old.Meta
	if !meta.Is(jsontree.Object) {
		meta = metaFor(versionsOf(c.old.Lowest, c.old.Format), nil, "")
	}
	c.files[metaFile] = editionFile{json: meta}
	return c, err
}
