"""Just enough of Discord, on loopback, for a client to log in, sync its commands and connect."""

import asyncio
import threading

from aiohttp import web

TOKEN = ".".join(["Ab1x" * 6, "Cd2yZz", "Ef3z" * 8])  # shaped like a real one
APPLICATION = "123456789012345678"
USER = {"id": APPLICATION, "username": "Ordinian", "discriminator": "0", "avatar": None, "bot": True}
ABOUT = {
    "id": APPLICATION, "name": "Ordinian", "description": "", "icon": None, "bot_public": False,
    "bot_require_code_grant": False, "owner": USER, "verify_key": "", "flags": 0,
}  # fmt: skip


class FakeDiscord:
    """It has a thread of its own, since the command line runs its own event loop."""

    def __init__(self):
        self.requests, self.commands = [], []
        self.status = None  # the HTTP status of every answer, instead of the right one
        self.stalls = None  # a path that never answers
        self.refuses_commands = False
        self.has_gateway = True
        self.hangs_up = None  # the code with which the gateway closes
        self.hangs_up_after = 0  # seconds
        self.goodbye = threading.Event()  # the client closed the gateway properly

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", self._answer)
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True)
        self._loop.run_until_complete(self._runner.setup())
        self._loop.run_until_complete(web.TCPSite(self._runner, "127.0.0.1", 0).start())
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *error):
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _answer(self, request):
        self.requests.append(request.path)
        if request.path == self.stalls:
            await asyncio.Event().wait()
        if request.path == "/gateway":
            return await self._gateway(request) if self.has_gateway else web.Response(status=503)
        if self.status:
            return web.Response(status=self.status, text="<html>\nBlocked\n</html>")
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return web.Response(status=401)
        if request.method == "PUT":
            self.commands = [command["name"] for command in await request.json()]
        response = web.json_response({"/users/@me": USER, "/oauth2/applications/@me": ABOUT}.get(request.path, []))
        if request.method == "PUT" and self.refuses_commands:
            errors = {"0": {"name": {"_errors": [{"code": "BASE_TYPE_BAD_LENGTH", "message": "Too long"}]}}}
            response = web.json_response({"code": 50035, "message": "Invalid Form Body", "errors": errors}, status=400)
        response.charset = None  # discord.py takes only the bare content type for JSON
        return response

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for message in socket:
            if message.json()["op"] == 2:
                ready = {"user": USER, "guilds": [], "session_id": "1", "resume_gateway_url": str(request.url)}
                await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready | {"application": ABOUT}})
                if self.hangs_up:
                    await asyncio.sleep(self.hangs_up_after)
                    await socket.close(code=self.hangs_up)
        if socket.close_code == 1000:
            self.goodbye.set()
        return socket
