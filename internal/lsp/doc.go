// Package lsp is the language server behind `rulec lsp`. It tracks an editor's buffers, and translates between the
// Language Server Protocol and package editor, which works out all the answers. The entry point is [Serve].
//
// One goroutine reads the messages. It handles each notification at once, and each edit replaces the server's
// immutable state by a new one. Every request runs in a goroutine of its own, on the state that was current when it
// arrived. One more goroutine, the publisher, checks the newest state and sends its diagnostics.
//
// Read the files in this order:
//
//   - server.go receives messages, and schedules the requests.
//   - lifecycle.go has the handshake.
//   - state.go and notifications.go keep track of the buffers.
//   - requests.go has a handler for each kind of request.
//   - publish.go sends the diagnostics.
//   - convert.go translates URIs, positions and edits, and stream.go reads messages from the wire.
package lsp
