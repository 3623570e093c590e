// Package registry fetches schemas by Confluent's API.
//
// Only the registry's own word that it lacks a schema counts as a missing schema. Every other failure
// is retried or ends the job, so that good messages never become rejects.
package registry

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/kafka"
)

// A Client asks one registry. It keeps no connection, since it asks rarely.
type Client struct {
	urls     []string
	options  kafka.Options
	http     http.Client
	answered atomic.Bool
}

// New takes one URL, or several with commas between, and uses all options but SASL. No error quotes a password.
func New(urls string, options kafka.Options) (*Client, error) {
	c := &Client{options: options}
	for text := range strings.SplitSeq(urls, ",") {
		switch parsed, err := url.Parse(text); {
		case strings.Contains(text, "@"):
			return nil, fault.Usagef("Kafka.SchemaRegistry", "--schema-registry takes no password: use --schema-registry-user, and SHOWDOWN_SCHEMA_REGISTRY_PASSWORD or --schema-registry-password-file")
		case err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Host == "" || strings.ContainsAny(text, "?#"):
			return nil, fault.Usagef("Kafka.SchemaRegistry", "--schema-registry must be like http://HOST:PORT or https://HOST/PATH")
		}
		c.urls = append(c.urls, strings.TrimSuffix(text, "/"))
	}
	if (options.User == "") != (options.Password == "") {
		return nil, fault.Usagef("Kafka.SchemaRegistryUser", "--schema-registry-user and a password go together: put that in SHOWDOWN_SCHEMA_REGISTRY_PASSWORD or --schema-registry-password-file")
	}
	c.http.Timeout = min(options.Timeout, 15*time.Second)
	c.http.Transport = &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: options.TLS, DisableKeepAlives: true}
	return c, nil
}

// A reply is a schema, or else an error.
type reply struct {
	Schema, SchemaType string
	Subject            string // with its context; older registries leave it out for an id
	References         []reference
	ErrorCode          int `json:"error_code"`
}

type reference struct {
	Subject string
	Version json.Number
}

const (
	notFound      = 404 // error codes of five digits that begin so are about a schema, a subject or a version
	maxReferences = 200
	maxReply      = 4 << 20
	usersOfID     = "/versions"
)

// HasSubject implements [codec.Registry]. A user who may read schemas only by id is told no.
func (c *Client) HasSubject(ctx context.Context, subject string) (bool, error) {
	latest, err := c.get(ctx, "/subjects/"+url.PathEscape(subject)+"/versions/latest")
	if errors.As(err, new(*fault.Usage)) {
		return false, nil
	}
	return latest.Schema != "", err
}

// Fetch implements [codec.Registry]. The registry looks for the id in the context that has the subject.
func (c *Client) Fetch(ctx context.Context, subject string, id uint32) (kind string, texts []string, err error) {
	resource, query := fmt.Sprint("/schemas/ids/", id), "?subject="+url.QueryEscape(subject)
	root, err := c.get(ctx, resource+query)
	if err == nil && root.Schema == "" { // the subjects of this topic may be named after its records
		query = ""
		root, err = c.get(ctx, resource)
	}
	if err == nil && root.Subject == "" && len(root.References) > 0 {
		var first reply
		first, err = c.get(ctx, resource+usersOfID+query)
		root.Subject = first.Subject
	}
	if err != nil || root.Schema == "" {
		return "", nil, err
	}
	texts, err = c.withReferences(ctx, root, nil, make(map[reference]bool))
	return cmp.Or(root.SchemaType, "AVRO"), texts, err
}

// contextOf returns the start of a subject such as ":.staging:hands-value", or "" for the default context.
var contextOf = regexp.MustCompile(`^:\.[^:]*:`).FindString

// withReferences looks for a subject that names no context in the context of the schema that refers to it.
func (c *Client) withReferences(ctx context.Context, schema reply, texts []string, seen map[reference]bool) ([]string, error) {
	for _, r := range schema.References {
		if contextOf(r.Subject) == "" {
			r.Subject = contextOf(schema.Subject) + r.Subject
		}
		if seen[r] {
			continue
		}
		if seen[r] = true; len(seen) > maxReferences {
			return nil, &fault.Input{Source: c.urls[0], Reason: fmt.Sprintf("a schema has more references than the limit of %d", maxReferences)}
		}
		referred, err := c.get(ctx, fmt.Sprintf("/subjects/%s/versions/%s?deleted=true", url.PathEscape(r.Subject), r.Version))
		if err == nil && referred.Schema == "" {
			err = &fault.Input{Source: c.urls[0], Reason: fmt.Sprintf("a schema refers to version %s of %.80q, which the registry does not have", r.Version, r.Subject)}
		}
		if err == nil {
			referred.Subject = cmp.Or(referred.Subject, r.Subject)
			texts, err = c.withReferences(ctx, referred, texts, seen)
		}
		if err != nil {
			return nil, err
		}
	}
	return append(texts, schema.Schema), nil
}

// get returns a reply with no schema if the registry says that it has none.
func (c *Client) get(ctx context.Context, resource string) (reply, error) {
	o, start := &c.options, time.Now()
	for attempt, pause := 0, 50*time.Millisecond; ; attempt, pause = attempt+1, min(2*pause, 2*time.Second) {
		base := c.urls[attempt%len(c.urls)]
		answer, err := c.ask(ctx, base, resource)
		left := o.Timeout - time.Since(start)
		switch {
		case ctx.Err() != nil:
			return reply{}, context.Cause(ctx)
		case err == nil || errors.As(err, new(*fault.Usage)):
			return answer, err
		case left <= 0: // the cause is not wrapped, so that a broken socket is not mistaken for a closed output
			return reply{}, fmt.Errorf("the schema registry %s: gave up after %v: %s; --kafka-timeout waits longer", base, o.Timeout, err.Error())
		case attempt == 0:
			o.Logger.Warn().Msgf("the schema registry %s is failing, and is tried for up to %v: %v", base, o.Timeout, err)
			o.Health.Outages.Add(1)
			defer o.Health.Outages.Add(-1)
		}
		o.Health.Retries.Add(1)
		if _, err := flow.Receive(ctx, time.After(min(pause, left))); err != nil {
			return reply{}, err
		}
	}
}

func (c *Client) ask(ctx context.Context, base, resource string) (answer reply, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, base+resource, nil)
	if err != nil {
		return answer, err
	}
	request.Header.Set("Accept", "application/vnd.schemaregistry.v1+json, application/json")
	if c.options.User != "" {
		request.SetBasicAuth(c.options.User, c.options.Password)
	}
	response, err := c.http.Do(request)
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return answer, fault.Usagef("Kafka.SchemaRegistry", "--schema-registry %s: %v: name its authority with --schema-registry-ca", base, untrusted)
	} else if err != nil {
		return answer, errors.Unwrap(err) // less the URL
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	if err != nil {
		return answer, err
	}
	if status := response.StatusCode; listsUsers(resource) && status < http.StatusInternalServerError && status != http.StatusTooManyRequests {
		return firstUser(body), nil
	}
	isJSON := json.Unmarshal(body, &answer) == nil
	switch status := response.StatusCode; {
	case status == http.StatusOK && isJSON && answer.Schema != "":
		c.answered.Store(true)
		return answer, nil
	case status == http.StatusNotFound && answer.ErrorCode/100 == notFound:
		return reply{}, nil
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return answer, fault.Usagef("Kafka.SchemaRegistry", "--schema-registry %s refuses access (%s): check --schema-registry-user and its password", base, response.Status)
	case (status == http.StatusOK || status == http.StatusNotFound) && !c.answered.Load(): // later, it is a proxy during an outage
		return answer, fault.Usagef("Kafka.SchemaRegistry", "--schema-registry %s does not answer as one (%s): check its port and path", base, response.Status)
	}
	return answer, fmt.Errorf("its answer is %s", response.Status)
}

func listsUsers(resource string) bool {
	path, _, _ := strings.Cut(resource, "?")
	return strings.HasSuffix(path, usersOfID)
}

// firstUser returns a subject that has a schema. A registry that will not list them gives none.
func firstUser(body []byte) reply {
	var users []reference
	if json.Unmarshal(body, &users) != nil || len(users) == 0 {
		return reply{}
	}
	return reply{Subject: users[0].Subject}
}
