"""Addresses, tokens and the file that remembers them."""

import json
import subprocess

import pytest
from harness import BINARY, wait_until

import tidelog


def test_a_name_is_one_player_whose_token_only_the_user_can_read(server, connect, state_dir):
    ada = connect("Ada")
    with tidelog.connect(f" HTTP://{server.address}/", name="Ada") as again:
        assert again.player.id == ada.player.id != connect("Ben").player.id
    assert (state_dir / "players.jsonl").stat().st_mode & 0o777 == 0o600
    assert state_dir.stat().st_mode & 0o777 == 0o700


def test_the_terminal_is_the_same_player(server, connect):
    match = connect("Ada").create("diary", seats=["me", "me"], visibility="private")
    command = [BINARY, "games", "--server", server.address, "--name", "Ada", "--json"]
    assert match.id in subprocess.check_output(command, text=True)


def test_a_token_goes_only_to_the_address_that_gave_it(proxy, connect):
    assert connect("Ada").player.id != connect("Ada", to=proxy).player.id


def test_a_damaged_file_loses_no_token(connect, state_dir):
    state_dir.mkdir()
    (state_dir / "players.jsonl").write_bytes(b'\xff\n[1]\n7\n{"venue": "unfinish')
    assert connect("Ada").player.id == connect("Ada").player.id


def test_nothing_is_stored_unless_a_name_is_to_be_remembered(connect, state_dir):
    ada = connect("Ada", remember=False)
    assert connect(token=f"\ufeff{ada.token}\r\n").player.id == ada.player.id
    assert connect().player.id == ""
    assert not state_dir.exists()


def test_a_folder_that_cannot_hold_the_token_is_named(connect, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(tidelog.Error, match=r"file/players\.jsonl.*state_dir"):
        connect("Ada", state_dir=tmp_path / "file")


def test_a_rotated_token_is_used_and_remembered(connect):
    ada = connect("Ada")
    match = ada.create("diary", seats=["me", "me"])
    token = ada.players.rotate_token().token
    assert connect("Ada").token == ada.token == token
    assert match.move(1)


def test_a_function_is_asked_for_the_token_again(connect):
    owner = connect("Ada")
    match = connect(token=lambda: owner.token).create("diary", seats=["me", "me"])
    owner.players.rotate_token()
    owner.players.get_player()
    assert match.move(1)


def test_an_erased_player_is_told_and_then_signs_up_anew(connect, state_dir):
    ada = connect("Ada")
    watching = ada.watch(connect("Ben").create("diary").id)
    ada.players.delete_player()
    with pytest.raises(tidelog.Refused) as refused:
        watching.result()
    assert refused.value.reason == "INVALID_TOKEN"
    wait_until(lambda: not ada.connected)
    assert connect("Ada").player.id != ada.player.id
    keys = map(json.loads, filter(None, (state_dir / "players.jsonl").read_text().split("\n")))
    assert [key["name"] for key in keys] == ["Ada", "Ben", "Ada"]


@pytest.mark.parametrize("token", ["unknown", "", "two\nlines"])
def test_a_bad_token_never_makes_a_spectator(connect, token):
    with pytest.raises(tidelog.Refused) as refused:
        connect(token=token)
    assert refused.value.reason == "INVALID_TOKEN"


@pytest.mark.parametrize(
    ("suffix", "options", "cause"),
    [
        ("/v1", {}, "no path"),
        ("99", {}, "HOST:PORT"),
        ("", {"name": "Ada", "token": "t"}, "not both"),
        ("", {"ca_cert": "ca.pem"}, "https"),
        ("", {"nmae": "Ada"}, "nmae"),
    ],
)
def test_a_mistaken_option_is_named(server, suffix, options, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        tidelog.connect(server.address + suffix, **options)


def test_tls_needs_a_trusted_certificate(server, tmp_path):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", cert, "-keyout", key]
    subprocess.run([*make.split(), *names], check=True, capture_output=True)
    server.kill()
    server.flags += [f"--tls-cert={cert}", f"--tls-key={key}"]
    server.start()
    for name in ["Ada", None]:
        with pytest.raises(tidelog.Unreachable, match="certificate"):
            tidelog.connect(f"https://{server.address}", name=name, timeout=None)
    with tidelog.connect(f"https://{server.address}", name="Ada", ca_cert=cert) as ada:
        assert ada.create("diary", seats=["me", "me"]).move(1)
