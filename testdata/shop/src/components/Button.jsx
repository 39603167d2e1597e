import React from 'react'

export default function Button({ onClick, children }) {
  return (
    <button type="button" className="button loud" onClick={onClick}>
      {children}
    </button>
  )
}
