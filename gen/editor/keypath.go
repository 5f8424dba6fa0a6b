package editor

import (
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/spec"
)

// The keys of the rule format that this package has to know by name.
const (
	callKey     = "call"
	docKey      = "doc"
	examplesKey = "examples"
	loopKey     = "for"
)

// A keyPath is a sequence of keys, such as table.Color.rows. The key paths of a package form one tree, in which all
// the files and headers that spell the same keys meet at the same node.
type keyPath struct {
	parent      *keyPath  // nil at the root
	key         string    // the last key; "" at the root, and for an item of an array
	slot        spec.Slot // what the rule format allows here
	isFormatKey bool      // the rule format defines the key, rather than the author
	tokens      []*token  // the tokens that spell the key, in the order of merging
	children    map[string]*keyPath
}

// assign notes in paths that the node n is at p, and does the same for everything within n.
func (p *keyPath) assign(n *load.Node, paths map[*load.Node]*keyPath) {
	paths[n] = p
	for _, item := range n.Items {
		switch {
		case n.Kind == load.Table:
			p.child(item.Key).assign(item, paths)
		case p.slot.HasAuthorKeys(): // an array that is short for a table, such as rows = ["red"]
			p.child(item.Text).assign(item, paths)
		default:
			element := &keyPath{parent: p, slot: p.slot.Item()}
			element.assign(item, paths)
		}
	}
}

// child returns p with one more key, and adds that to the tree if it is new.
func (p *keyPath) child(key string) *keyPath {
	if p.children == nil {
		p.children = map[string]*keyPath{}
	}
	if p.children[key] == nil {
		slot, isFormatKey := p.slot.At(key)
		p.children[key] = &keyPath{parent: p, key: key, slot: slot, isFormatKey: isFormatKey}
	}
	return p.children[key]
}

// steps returns the way from the root down to p. It includes p, but not the root.
func (p *keyPath) steps() []*keyPath {
	if p.parent == nil {
		return nil
	}
	return append(p.parent.steps(), p)
}

// nearestDeclaration returns the token that declares a name, or nil. It looks within p, and then within each
// enclosing table in turn.
func (p *keyPath) nearestDeclaration(name string) *token {
	for scope := p; scope != nil; scope = scope.parent {
		if found := scope.declarationWithin(name); found != nil {
			return found
		}
	}
	return nil
}

// declarationWithin returns the token that declares a name as an entry of p, or else the earliest one deeper down.
// It returns nil if there is none.
func (p *keyPath) declarationWithin(name string) *token {
	if child := p.children[name]; child != nil && child.tokens != nil && p.slot.HasAuthorKeys() {
		return child.tokens[0]
	}
	var earliest *token
	for _, child := range p.children {
		found := child.declarationWithin(name)
		if found == nil {
			continue
		}
		if earliest == nil || found.pos().Compare(earliest.pos()) < 0 {
			earliest = found
		}
	}
	return earliest
}
