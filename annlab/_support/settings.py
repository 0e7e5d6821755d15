"""A network's attributes, for which assigning either takes effect or is refused."""

from typing import TYPE_CHECKING, Any, Generic, TypeVar

from numpy.typing import ArrayLike

from annlab._support.arrays import Array

Value = TypeVar("Value")


class Named:
    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name


class Fixed(Named, Generic[Value]):
    """An attribute that is set once. With no `__get__`, reading it costs nothing extra."""

    def __init__(self, cure: str) -> None:
        self.cure = cure

    def __set__(self, network: object, value: Value) -> None:
        if self.name in vars(network):
            raise AttributeError(f"A network's {self.name} cannot be changed. {self.cure}")
        vars(network)[self.name] = value

    if TYPE_CHECKING:

        def __get__(self, network: object, owner: type) -> Value: ...


class InStorage(Named):
    """One of the vectors that the layers' parameters are views into."""

    def __get__(self, network: Any, owner: type) -> Array:
        return self if network is None else getattr(network._storage.current(), self.name)  # type: ignore[return-value]

    def __set__(self, network: Any, numbers: ArrayLike) -> None:
        network._storage.current().assign(self.name, numbers)
