package lsp

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/rulec/rulec/gen/editor"
)

// A handler decodes the parameters of a request, and works out its result from a state.
type handler func(ctx context.Context, s *state, raw json.RawMessage) (result any, err error)

// handlers holds the handler for each kind of request, other than "initialize" and "shutdown".
var handlers = map[string]handler{
	protocol.MethodTextDocumentCompletion:     handlerOf((*state).complete),
	protocol.MethodTextDocumentHover:          handlerOf((*state).hover),
	protocol.MethodTextDocumentDefinition:     handlerOf((*state).definition),
	protocol.MethodTextDocumentReferences:     handlerOf((*state).references),
	protocol.MethodTextDocumentDocumentSymbol: handlerOf((*state).outline),
	protocol.MethodTextDocumentCodeAction:     handlerOf((*state).quickFixes),
	protocol.MethodTextDocumentPrepareRename:  handlerOf((*state).prepareRename),
	protocol.MethodTextDocumentRename:         handlerOf((*state).rename),
}

// handlerOf makes a handler of a method that takes decoded parameters.
func handlerOf[P, R any](method func(*state, context.Context, P) (R, error)) handler {
	return func(ctx context.Context, s *state, raw json.RawMessage) (any, error) {
		params, err := decodeParams[P](raw)
		if err != nil {
			return nil, err
		}
		return method(s, ctx, params)
	}
}

// positionParams are the parameters of a request about one position in a file.
type positionParams = protocol.TextDocumentPositionParams

// An icon is how the protocol shows one editor.Kind.
type icon struct {
	inCompletions protocol.CompletionItemKind
	inOutline     protocol.SymbolKind
}

var icons = map[editor.Kind]icon{
	editor.Entry:    {protocol.CompletionItemKindReference, protocol.SymbolKindObject},
	editor.Key:      {protocol.CompletionItemKindProperty, protocol.SymbolKindNamespace},
	editor.Value:    {protocol.CompletionItemKindValue, protocol.SymbolKindConstant},
	editor.Type:     {protocol.CompletionItemKindEnum, protocol.SymbolKindEnum},
	editor.Row:      {protocol.CompletionItemKindEnumMember, protocol.SymbolKindEnumMember},
	editor.Field:    {protocol.CompletionItemKindField, protocol.SymbolKindField},
	editor.Option:   {protocol.CompletionItemKindVariable, protocol.SymbolKindVariable},
	editor.Function: {protocol.CompletionItemKindFunction, protocol.SymbolKindFunction},
}

func markdown(text string) protocol.MarkupContent {
	return protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: text}
}

func (s *state) complete(_ context.Context, p positionParams) (protocol.CompletionList, error) {
	list := protocol.CompletionList{Items: []protocol.CompletionItem{}}
	for _, completion := range s.Complete(pathOf(p.TextDocument.URI), positionOf(p.Position)) {
		item := protocol.CompletionItem{
			Label:    completion.Name,
			Kind:     pointerTo(icons[completion.Kind].inCompletions),
			TextEdit: textEditOf(completion.Edit),
		}
		if completion.Detail != "" {
			item.Detail = &completion.Detail
		}
		if completion.Doc != "" {
			item.Documentation = markdown(completion.Doc)
		}
		list.Items = append(list.Items, item)
	}
	return list, nil
}

func (s *state) hover(_ context.Context, p positionParams) (*protocol.Hover, error) {
	text, at := s.Hover(pathOf(p.TextDocument.URI), positionOf(p.Position))
	if text == "" {
		return nil, nil
	}
	return &protocol.Hover{Contents: markdown(text), Range: pointerTo(rangeOf(at))}, nil
}

func (s *state) definition(_ context.Context, p positionParams) ([]protocol.Location, error) {
	found := s.Definition(pathOf(p.TextDocument.URI), positionOf(p.Position))
	return s.locations(found), nil
}

func (s *state) references(_ context.Context, p protocol.ReferenceParams) ([]protocol.Location, error) {
	found := s.References(pathOf(p.TextDocument.URI), positionOf(p.Position), p.Context.IncludeDeclaration)
	return s.locations(found), nil
}

func (s *state) locations(ranges []editor.Range) (locations []protocol.Location) {
	for _, r := range ranges {
		locations = append(locations, s.locationOf(r))
	}
	return locations
}

func (s *state) outline(_ context.Context, p protocol.DocumentSymbolParams) ([]protocol.DocumentSymbol, error) {
	headings := s.Outline(pathOf(p.TextDocument.URI))
	return symbolsOf(headings), nil
}

func symbolsOf(headings []editor.Heading) (symbols []protocol.DocumentSymbol) {
	for _, heading := range headings {
		if strings.TrimSpace(heading.Name) == "" { // the protocol forbids a blank name
			heading.Name = strconv.Quote(heading.Name)
		}
		symbols = append(symbols, protocol.DocumentSymbol{
			Name:           heading.Name,
			Detail:         &heading.Detail,
			Kind:           icons[heading.Kind].inOutline,
			Range:          rangeOf(heading.Whole),
			SelectionRange: rangeOf(heading.Key),
			Children:       symbolsOf(heading.Children),
		})
	}
	return symbols
}

// codeActionParams leaves out the diagnostics that the editor sends along, since the server has its own.
type codeActionParams struct {
	TextDocument protocol.TextDocumentIdentifier
	Range        protocol.Range
	Context      struct{ Only []protocol.CodeActionKind }
}

// wantsQuickFixes reports whether the editor asks for quick fixes, either by name or by asking for every kind.
func (p codeActionParams) wantsQuickFixes() bool {
	return len(p.Context.Only) == 0 || slices.Contains(p.Context.Only, protocol.CodeActionKindQuickFix)
}

// sharesLineWith reports whether a range has a line in common with the one that the editor asks about.
func (p codeActionParams) sharesLineWith(r editor.Range) bool {
	return r.End.Line >= int(p.Range.Start.Line) && r.Start.Line <= int(p.Range.End.Line)
}

// quickFixes returns an action for each "did you mean" on the lines that the editor asks about.
func (s *state) quickFixes(ctx context.Context, p codeActionParams) ([]protocol.CodeAction, error) {
	path := pathOf(p.TextDocument.URI)
	if !p.wantsQuickFixes() || !s.IsRuleFile(path) {
		return nil, nil
	}
	problems, err := s.AllProblems(ctx)
	if err != nil {
		return nil, err
	}
	var actions []protocol.CodeAction
	for _, problem := range problems {
		if problem.QuickFix == nil || problem.Range.File != path || !p.sharesLineWith(problem.Range) {
			continue
		}
		actions = append(actions, protocol.CodeAction{
			Title:       "Change to " + strconv.Quote(problem.QuickFix.Name),
			Kind:        pointerTo(protocol.CodeActionKindQuickFix),
			Diagnostics: []protocol.Diagnostic{s.diagnosticOf(problem)},
			IsPreferred: pointerTo(true),
			Edit:        s.workspaceEdit(problem.QuickFix.Edit),
		})
	}
	return actions, nil
}

func (s *state) prepareRename(_ context.Context, p positionParams) (*protocol.RangeWithPlaceholder, error) {
	path := pathOf(p.TextDocument.URI)
	if !s.IsRuleFile(path) {
		return nil, nil
	}
	name, at, err := s.Renamable(path, positionOf(p.Position))
	if err != nil {
		return nil, err
	}
	return &protocol.RangeWithPlaceholder{Range: rangeOf(at), Placeholder: name}, nil
}

func (s *state) rename(ctx context.Context, p protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	path := pathOf(p.TextDocument.URI)
	if !s.IsRuleFile(path) {
		return nil, nil
	}
	edits, err := s.Rename(ctx, path, positionOf(p.Position), p.NewName)
	if err != nil {
		return nil, err
	}
	return s.workspaceEdit(edits...), nil
}
