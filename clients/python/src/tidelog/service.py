"""What the generated services are made of. A method takes its request's fields as keywords."""

from collections.abc import AsyncGenerator, Callable, Coroutine, Generator
from typing import Any, Generic, ParamSpec, Protocol, TypeVar, overload

from google.protobuf.message import Message

Fields = ParamSpec("Fields")
Reply = TypeVar("Reply", bound=Message)


class AsyncForm(Protocol):
    async def call(self, method: str, request: Message, reply: type[Reply]) -> Reply: ...
    def stream(
        self, method: str, request: Message, reply: type[Reply]
    ) -> AsyncGenerator[Reply, None]: ...


class BlockingForm(Protocol):
    def call(self, method: str, request: Message, reply: type[Reply]) -> Reply: ...
    def stream(
        self, method: str, request: Message, reply: type[Reply]
    ) -> Generator[Reply, None, None]: ...


Form = TypeVar("Form", AsyncForm, BlockingForm)


class Service(Generic[Form]):
    def __init__(self, form: Form) -> None:
        self._form: Form = form


class Method(Generic[Fields, Reply]):
    def __init__(self, path: str, request: Callable[Fields, Message], reply: type[Reply]) -> None:
        self._path, self._request, self._reply = path, request, reply

    def _through(self, send: Callable[[str, Message, type[Reply]], Any]) -> Callable[Fields, Any]:
        def method(*args: Fields.args, **fields: Fields.kwargs) -> Any:
            return send(self._path, self._request(*args, **fields), self._reply)

        return method


class Unary(Method[Fields, Reply]):
    @overload
    def __get__(self, service: Service[BlockingForm], _: object) -> Callable[Fields, Reply]: ...
    @overload
    def __get__(
        self, service: Service[AsyncForm], _: object
    ) -> Callable[Fields, Coroutine[Any, Any, Reply]]: ...
    def __get__(self, service: Service[Any] | None, _: object) -> Any:
        return self._through(service._form.call) if service else self


class Stream(Method[Fields, Reply]):
    @overload
    def __get__(
        self, service: Service[BlockingForm], _: object
    ) -> Callable[Fields, Generator[Reply, None, None]]: ...
    @overload
    def __get__(
        self, service: Service[AsyncForm], _: object
    ) -> Callable[Fields, AsyncGenerator[Reply, None]]: ...
    def __get__(self, service: Service[Any] | None, _: object) -> Any:
        return self._through(service._form.stream) if service else self
