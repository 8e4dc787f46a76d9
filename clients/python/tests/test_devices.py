"""One player on several devices."""

import base64
import hmac
import json
import time

import pytest
from harness import wait_until

import tidelog

SECRET = "0123456789abcdef" * 4
JWT_FLAGS = [f"--jwt-secret={SECRET}", "--jwt-issuer=tests", "--jwt-audience=tidelog"]


def jwt(subject):
    def encode(data):
        return base64.urlsafe_b64encode(data).rstrip(b"=")

    claims = {"iss": "tests", "aud": "tidelog", "sub": subject, "exp": int(time.time()) + 3600}
    signed = b".".join(encode(json.dumps(it).encode()) for it in [{"alg": "HS256"}, claims])
    return (signed + b"." + encode(hmac.digest(SECRET.encode(), signed, "sha256"))).decode()


@pytest.fixture
def laptop(connect):
    return connect("Ada", remember=False)


def test_a_code_signs_one_more_device_in_once_and_that_is_remembered(connect, laptop):
    code = laptop.create_sign_in_code()
    phone = connect(code=code.lower())
    assert phone.player.id == laptop.player.id
    assert connect("Ada").token == phone.token != laptop.token
    assert phone.create("diary", seats=["me", "me"]).move(1)
    with pytest.raises(tidelog.Refused) as refused:
        connect(code=code)
    assert refused.value.reason == "INVALID_FIELD" and "lost" not in refused.value.message
    with pytest.raises(ValueError, match="a name or a code, not both"):
        connect("Ada", code=code)


def test_a_code_that_a_lost_reply_has_used_up_is_said_to_be_so(connect, proxy, laptop):
    proxy.loses_reply_to = b"/SignIn"
    with pytest.raises(tidelog.Refused, match="reply was lost"):
        connect(to=proxy, code=laptop.create_sign_in_code())


def test_signing_out_ends_and_erases_only_this_token(connect, laptop, state_dir):
    ben = connect("Ben")
    phone = connect(code=laptop.create_sign_in_code())
    token, match = phone.token, phone.create("diary", seats=["me", "me"])
    phone.sign_out()
    assert (phone.token, phone.player.id) == (None, "")
    assert token not in (state_dir / "players.jsonl").read_text()
    assert connect("Ben").token == ben.token
    with pytest.raises(tidelog.Closed):
        match.move(1)
    with pytest.raises(tidelog.Refused):
        connect(token=token)
    assert laptop.watch(match.id).move(1)
    assert next(phone.watch(match.id).events()).seat is None


def test_a_device_that_another_has_signed_out_is_told_and_can_sign_in_again(connect, laptop):
    phone = connect(code=laptop.create_sign_in_code())
    match = phone.create("diary", seats=["me", "me"])
    laptop.sign_out(other_devices=True)
    with pytest.raises(tidelog.Refused) as refused:
        match.result()
    assert refused.value.reason == "INVALID_TOKEN"
    wait_until(lambda: not phone.connected)
    phone.sign_in(laptop.create_sign_in_code())
    assert phone.watch(match.id).move(1)


@pytest.mark.parametrize("server", [JWT_FLAGS], indirect=True)
def test_a_guest_who_links_a_jwt_keeps_their_games(connect, laptop):
    match = laptop.create("diary", seats=["me", "me"], visibility="private")
    laptop.link_jwt(jwt("ada"))
    member = connect(token=jwt("ada"))
    mine = member.watch(match.id)
    # A JWT cannot be ended, and the refusal closes nothing.
    with pytest.raises(tidelog.Refused):
        member.sign_out()
    assert mine.move(1)
