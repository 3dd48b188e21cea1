package datapack

import (
	"regexp"
	"slices"

	"hzsh/worldgen/jsontree"
)

// filter is the section of pack.mcmeta that hides files of the packs below.
type filter struct{ namespaces, paths []*regexp.Regexp }

func (p *Pack) readFilter() {
	patterns := p.Meta.Get("filter").Get("block")
	if patterns == nil {
		return
	}
	for _, pattern := range patterns.Items {
		namespace, path := p.compile(pattern.Get("namespace")), p.compile(pattern.Get("path"))
		if namespace != nil && path != nil {
			p.filter.namespaces = append(p.filter.namespaces, namespace)
			p.filter.paths = append(p.filter.paths, path)
		}
	}
}

// compile returns nil for a pattern that it cannot use. An absent one matches all.
func (p *Pack) compile(pattern *jsontree.Node) *regexp.Regexp {
	if pattern == nil {
		return regexp.MustCompile("")
	}
	if !pattern.Is(jsontree.String) {
		p.refuse(invalid(pattern, "got %s, want a regular expression", pattern.Describe()))
		return nil
	}
	compiled, err := regexp.Compile(pattern.Text)
	if err != nil {
		p.warn(invalid(pattern, "this filter is not applied: %v", err))
	}
	return compiled
}

// hides tests the two halves separately, as the game does: the namespace of one
// pattern also combines with the path of another.
func (f filter) hides(namespace, path string) bool {
	return matchesAny(f.namespaces, namespace) && matchesAny(f.paths, path)
}

func matchesAny(patterns []*regexp.Regexp, text string) bool {
	return slices.ContainsFunc(patterns, func(pattern *regexp.Regexp) bool { return pattern.MatchString(text) })
}
