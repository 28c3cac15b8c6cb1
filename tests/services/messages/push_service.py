"""Stands in, on loopback, for a push service and the browser behind it.

It is written from RFC 8188, 8291 and 8292, and shares no code with the library that sends.
"""

import json
import os
import re
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, HTTPServer

from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def _bytes_of(text):
    return urlsafe_b64decode(text + "==")


def _key_at(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.posts.append((self.headers, body))
        self.send_response(self.server.status)
        for header in self.server.headers.items():
            self.send_header(*header)
        self.end_headers()

    def log_message(self, *_):
        pass


class PushService(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.pattern = re.escape(self.origin + "/")
        self.status, self.headers, self.posts = 201, {}, []
        self._key, self._secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._point = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def subscription(self, name="one"):
        """As a browser gives it."""
        key, secret = (
            urlsafe_b64encode(e).decode().rstrip("=") for e in (self._point, self._secret)
        )
        return {"endpoint": f"{self.origin}/{name}", "public_key": key, "secret": secret}

    def decrypted(self, body):
        salt, sender, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), _key_at(sender))
        info = b"WebPush: info\0" + self._point + sender
        material = HKDF(SHA256(), 32, self._secret, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        plain = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert plain[-1] == 2  # It marks the last record.
        return json.loads(plain[:-1])


def verified(authorization):
    """The sender's key, and the claims that it has signed."""
    token, key = re.fullmatch(r"vapid t=([\w.-]+), ?k=([\w-]+)", authorization).groups()
    head, claims, signature = token.split(".")
    assert json.loads(_bytes_of(head))["alg"] == "ES256"
    halves = _bytes_of(signature)[:32], _bytes_of(signature)[32:]
    _key_at(_bytes_of(key)).verify(
        utils.encode_dss_signature(*map(int.from_bytes, halves)),
        f"{head}.{claims}".encode(),
        ec.ECDSA(SHA256()),
    )
    return key, json.loads(_bytes_of(claims))
