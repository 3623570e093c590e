package kafka

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
	"time"

	"github.com/segmentio/kafka-go/protocol"
	"github.com/segmentio/kafka-go/protocol/apiversions"
	"github.com/segmentio/kafka-go/protocol/saslauthenticate"
	"github.com/segmentio/kafka-go/protocol/saslhandshake"
	"github.com/segmentio/kafka-go/sasl"
	"github.com/twmb/franz-go/pkg/kmsg"
)

const (
	clientID       = "showdown"
	requestTimeout = 15 * time.Second
)

// A conn is a connection to one broker, with one request at a time.
type conn struct {
	*protocol.Conn
	// offered is the versions of each request that the broker knows.
	offered map[protocol.ApiKey]apiversions.ApiKeyResponse
}

// version returns the latest of a range of versions that the broker knows too.
func (c *conn) version(api protocol.ApiKey, oldest, latest int16) (int16, error) {
	offered, known := c.offered[api]
	if !known || offered.MaxVersion < oldest || offered.MinVersion > latest {
		return 0, fmt.Errorf("the broker knows no version of the request %s from %d to %d: %w", api, oldest, latest, errTooOld)
	}
	return min(offered.MaxVersion, latest), nil
}

// A pool keeps idle connections by address.
type pool struct {
	tls     *tls.Config
	sasl    sasl.Mechanism
	timeout time.Duration // of one request

	mu   sync.Mutex
	idle map[string][]*conn
}

// use lends a connection, on which reads and writes fail once ctx ends or the
// timeout passes. After an error the connection's state is unknown, so it is closed.
func (p *pool) use(ctx context.Context, address string, exchange func(*conn) error) (err error) {
	c := p.takeIdle(address)
	if c == nil {
		if c, err = p.dial(ctx, address); err != nil {
			return err
		}
	}
	stop := context.AfterFunc(ctx, func() { _ = c.Close() })
	err = c.SetDeadline(time.Now().Add(p.timeout))
	if err == nil && c.offered == nil {
		err = p.greet(ctx, c)
	}
	if err == nil {
		err = exchange(c)
	}
	usable := stop() && err == nil

	p.mu.Lock()
	defer p.mu.Unlock()
	if usable {
		p.idle[address] = append(p.idle[address], c)
		return nil
	}
	_ = c.Close()
	switch {
	case ctx.Err() == nil:
		p.closeIdle(address) // the broker may have restarted
	case errors.Is(err, net.ErrClosed):
		return context.Cause(ctx) // which is why the connection was closed
	}
	return err
}

// ask sends one request in the latest version that both sides know.
func ask[Response protocol.Message](ctx context.Context, p *pool, address string, request protocol.Message) (response Response, err error) {
	err = p.use(ctx, address, func(c *conn) (err error) {
		response, err = roundTrip[Response](c, request)
		return err
	})
	return response, err
}

func roundTrip[Response protocol.Message](c *conn, request protocol.Message) (Response, error) {
	message, err := c.RoundTrip(request)
	response, expected := message.(Response)
	if err == nil && !expected {
		err = errMalformed
	}
	return response, err
}

// exchange is roundTrip for a request that kmsg encodes, in a version from oldest to latest.
// It returns ifCut if the connection ends within the response.
func (c *conn) exchange(request kmsg.Request, response kmsg.Response, oldest, latest int16, ifCut error) error {
	version, err := c.version(protocol.ApiKey(request.Key()), oldest, latest)
	if err != nil {
		return err
	}
	request.SetVersion(version)
	response.SetVersion(version)
	if _, err := c.Write(kmsg.NewRequestFormatter(kmsg.FormatterClientID(clientID)).AppendRequest(nil, request, 0)); err != nil {
		return err
	}
	size, err := c.responseSize()
	if err != nil {
		return err
	}
	data, err := io.ReadAll(io.LimitReader(c, int64(size)))
	if err != nil || len(data) < size {
		return cmp.Or(err, ifCut)
	}
	w := wireReader{rest: data}
	w.take(4) // correlation
	if request.IsFlexible() {
		w.take(1) // the count of the header's tags, of which Kafka defines none
	}
	if w.bad || response.ReadFrom(w.rest) != nil {
		return errMalformed
	}
	return nil
}

func (c *conn) responseSize() (int, error) {
	var size uint32
	err := binary.Read(c, binary.BigEndian, &size)
	return int(size), err
}

func (p *pool) takeIdle(address string) *conn {
	p.mu.Lock()
	defer p.mu.Unlock()
	idle := p.idle[address]
	if len(idle) == 0 {
		return nil
	}
	p.idle[address] = idle[:len(idle)-1]
	return idle[len(idle)-1]
}

func (p *pool) closeIdle(address string) {
	for _, c := range p.idle[address] {
		_ = c.Close()
	}
	delete(p.idle, address)
}

func (p *pool) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for address := range p.idle {
		p.closeIdle(address)
	}
}

func (p *pool) dial(ctx context.Context, address string) (*conn, error) {
	dialer := &net.Dialer{Timeout: p.timeout}
	dial := dialer.DialContext
	if p.tls != nil {
		dial = (&tls.Dialer{NetDialer: dialer, Config: p.tls}).DialContext
	}
	socket, err := dial(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	return &conn{Conn: protocol.NewConn(socket, clientID)}, nil
}

// greet agrees on versions, and authenticates.
func (p *pool) greet(ctx context.Context, c *conn) error {
	if err := protocol.WriteRequest(c, 0, 0, clientID, new(apiversions.Request)); err != nil {
		return err
	}
	first, err := c.Peek(1)
	if err != nil {
		return err
	}
	if first[0] != 0 { // such as a TLS alert, which would pass for a huge length
		return errNotKafka
	}
	_, message, err := protocol.ReadResponse(c, protocol.ApiVersions, 0)
	if err != nil {
		return err
	}
	response, _ := message.(*apiversions.Response)
	c.offered = make(map[protocol.ApiKey]apiversions.ApiKeyResponse)
	versions := make(map[protocol.ApiKey]int16)
	for _, offered := range response.ApiKeys {
		api := protocol.ApiKey(offered.ApiKey)
		c.offered[api], versions[api] = offered, api.SelectVersion(offered.MinVersion, offered.MaxVersion)
	}
	c.SetVersions(versions)
	if err := brokerError(response.ErrorCode); err != nil || p.sasl == nil {
		return err
	}
	return authenticate(ctx, c, p.sasl)
}

func authenticate(ctx context.Context, c *conn, mechanism sasl.Mechanism) error {
	handshake, err := roundTrip[*saslhandshake.Response](c, &saslhandshake.Request{Mechanism: mechanism.Name()})
	if err == nil {
		err = brokerError(handshake.ErrorCode)
	}
	if err != nil {
		return err
	}
	session, message, err := mechanism.Start(ctx)
	for done := false; err == nil && !done; {
		var answer *saslauthenticate.Response
		if answer, err = roundTrip[*saslauthenticate.Response](c, &saslauthenticate.Request{AuthBytes: message}); err != nil {
			return fmt.Errorf("while authenticating: %w", err)
		}
		if err = brokerError(answer.ErrorCode); err == nil {
			done, message, err = session.Next(ctx, answer.AuthBytes)
		}
	}
	return err
}
