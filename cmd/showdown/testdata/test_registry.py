"""Ranks what confluent-kafka produces through a real registry, beside the same records as a file.

.ci/steps/registry starts the servers and sets the variables.
"""

import importlib
import json
import os
import random
import subprocess
import sys
import uuid
from datetime import datetime, timedelta, timezone
from decimal import Decimal

import pytest
from confluent_kafka import Producer
from confluent_kafka.admin import AdminClient, NewTopic
from confluent_kafka.schema_registry import Schema, SchemaReference, SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroSerializer
from confluent_kafka.schema_registry.json_schema import JSONSerializer
from confluent_kafka.schema_registry.protobuf import ProtobufSerializer
from confluent_kafka.serialization import MessageField, SerializationContext
from grpc_tools import protoc

BROKER, REGISTRY, SHOWDOWN = (os.environ[name] for name in ("TEST_KAFKA", "TEST_REGISTRY", "SHOWDOWN"))
FLAGS = ["--rules", "holdem", "--unnest", "players", "--format", "jsonl", "--window", "1h", "--where", "stake >= 0.5"]
FLAGS += ["--columns", "window,place,name,hand,board,time,stake:number,room.city,seat,status,note"]


def showdown(*args, code=0):
    done = subprocess.run([SHOWDOWN, *args], capture_output=True, text=True, timeout=120)
    assert done.returncode == code, done.stderr
    return done.stdout if code == 0 else done.stderr


@pytest.fixture
def deals():
    """The second half has a field that the first lacks."""
    rng, made = random.Random(1), []
    for number in range(3000):
        cards = rng.sample([rank + suit for rank in "23456789TJQKA" for suit in "cdhs"], 11)
        players = [
            {"name": f"p{rng.randrange(500)}é", "cards": cards[5 + 2 * i : 7 + 2 * i], "seat": i, "status": status}
            for i, status in enumerate(["SEATED", "ALL_IN", "SEATED"])
        ]
        at = datetime(2026, 3, 1, tzinfo=timezone.utc) + timedelta(seconds=7 * number)
        deal = {"time": at, "stake": Decimal(rng.randrange(1, 400, 2)) / 4, "board": cards[:5], "players": players}
        made.append(
            deal | {"room": {"city": rng.choice(["Reno", "Macau"])}} | ({"note": "new"} if number >= 1500 else {})
        )
    return made


def as_json(deal):
    return deal | {"time": deal["time"].strftime("%Y-%m-%dT%H:%M:%SZ"), "stake": float(deal["stake"])}


@pytest.fixture
def topic():
    name = f"deals-{uuid.uuid4()}"
    admin = AdminClient({"bootstrap.servers": BROKER})
    admin.create_topics([NewTopic(name, 3)])[name].result()
    return name


@pytest.fixture
def registry():
    return SchemaRegistryClient({"url": REGISTRY})


def check(topic, deals, serialize, tmp_path):
    producer = Producer({"bootstrap.servers": BROKER, "enable.idempotence": True})
    for deal in deals:
        producer.produce(topic, serialize(deal, SerializationContext(topic, MessageField.VALUE)))
    assert producer.flush(60) == 0
    file = tmp_path / "deals.jsonl"
    file.write_text("".join(json.dumps(as_json(deal)) + "\n" for deal in deals))
    want, url = showdown("rank", *FLAGS, str(file)), f"kafka://{BROKER}/{topic}"
    assert want.count("\n") > 8000
    assert showdown("rank", *FLAGS, "--schema-registry", REGISTRY, url) == want
    assert "--schema-registry" in showdown("rank", *FLAGS, url, code=4)


def record(name, /, **fields):
    return {"type": "record", "name": name, "fields": [{"name": key, "type": kind} for key, kind in fields.items()]}


def test_avro(topic, deals, registry, tmp_path):
    room = json.dumps(record("casino.Room", city="string"))
    registry.register_schema(f"{topic}-room", Schema(room, "AVRO"))
    cards, status = {"type": "array", "items": "string"}, {"type": "enum", "name": "S", "symbols": ["SEATED", "ALL_IN"]}
    fields = {
        "time": {"type": "long", "logicalType": "timestamp-millis"},
        "stake": {"type": "bytes", "logicalType": "decimal", "precision": 9, "scale": 2},
        "room": ["null", "casino.Room"],
        "board": cards,
        "players": {"type": "array", "items": record("Player", name="string", cards=cards, seat="int", status=status)},
    }
    references = [SchemaReference("casino.Room", f"{topic}-room", 1)]
    old, new = (
        AvroSerializer(registry, Schema(json.dumps(record("Deal", **each)), "AVRO", references))
        for each in (fields, fields | {"note": ["null", "string"]})
    )
    check(topic, deals, lambda deal, context: (new if "note" in deal else old)(deal, context), tmp_path)


ROOM_PROTO = 'syntax = "proto3"; package casino; message Room { string city = 1; }'
DEALS_PROTO = """
syntax = "proto3";
import "google/protobuf/timestamp.proto";
import "room.proto";
message Unused {}
message Events {
  map<string, string> tags = 1;
  message Deal {
    google.protobuf.Timestamp time = 1;
    double stake = 2;
    casino.Room room = 3;
    repeated string board = 4;
    repeated Player players = 9;
    optional string note = 5;
  }
}
message Player {
  enum Status { SEATED = 0; ALL_IN = 1; }
  string name = 1;
  repeated string cards = 2;
  sint32 seat = 3;
  Status status = 4;
}
"""


def test_protobuf(topic, deals, registry, tmp_path):
    (tmp_path / "room.proto").write_text(ROOM_PROTO)
    (tmp_path / "deals.proto").write_text(DEALS_PROTO)
    known = os.path.join(os.path.dirname(protoc.__file__), "_proto")
    assert (
        protoc.main(["", f"-I{tmp_path}", f"-I{known}", f"--python_out={tmp_path}", "room.proto", "deals.proto"]) == 0
    )
    sys.path.insert(0, str(tmp_path))
    message = importlib.import_module("deals_pb2").Events.Deal
    serialize = ProtobufSerializer(message, registry)
    check(topic, deals, lambda deal, at: serialize(message(**deal | {"stake": float(deal["stake"])}), at), tmp_path)


def test_json_schema(topic, deals, registry, tmp_path):
    serialize = JSONSerializer(
        json.dumps({"$schema": "http://json-schema.org/draft-07/schema#", "title": "Deal", "type": "object"}), registry
    )
    check(topic, deals, lambda deal, context: serialize(as_json(deal), context), tmp_path)
